package org.batchdeck.workload.internal.submit;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Forecast;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.workload.internal.vacancy.Estimate;
import org.batchdeck.workload.internal.vacancy.Estimator;
import org.batchdeck.workload.internal.vacancy.Vacancy;
import org.jspecify.annotations.Nullable;

/**
 * When a job would start, by our estimate and by the scheduler's own word.
 *
 * @param forecast null when the scheduler has not given one, for the reason in {@code silence}
 * @param caveats what is stale or missing in the cluster's state
 */
public record Prospect(Estimator estimator, @Nullable Forecast forecast, String silence, List<Notice> caveats) {

    /** @param job it may lack a script */
    public static Prospect of(Cluster cluster, Settings<JobSetting> job, ZoneId zone) {
        Snapshot snapshot = cluster.snapshot(Estimator.PARTS);
        Estimator estimator = new Estimator(snapshot, job, Estimator.present(cluster, snapshot, zone));
        List<Notice> caveats = cluster.notices(snapshot, Estimator.PARTS, zone);
        if (!job.has(JobSetting.SCRIPT)) {
            return new Prospect(estimator, null, "The scheduler is asked too, once there is a script.", caveats);
        }
        try {
            return new Prospect(
                    estimator,
                    cluster.session().forecast(SubmitAction.of(job)).orElse(null),
                    "The scheduler gives no forecast.",
                    caveats);
        } catch (Fault fault) {
            return new Prospect(estimator, null, "The scheduler could not be asked. " + fault.sentence(), caveats);
        }
    }

    /** One row: the estimate's columns, then the scheduler's. */
    public Table table() {
        List<Field<Estimate>> fields = new ArrayList<>(Estimate.FIELDS);
        Optional<Forecast> word = Optional.ofNullable(forecast);
        fields.add(Field.of(
                "accepted",
                "Accepted",
                Unit.FLAG,
                row -> word.map(Forecast::accepted).orElse(null)));
        fields.add(Field.of(
                "scheduler-start",
                "Scheduler's start",
                Unit.TIME,
                row -> word.map(Forecast::start).orElse(null)));
        fields.add(Field.of(
                "scheduler-remark",
                "Scheduler's remark",
                Unit.TEXT,
                row -> word.map(Forecast::remark).orElse(silence)));
        return Table.of(fields, List.of(estimator.estimate())).noting(caveats);
    }

    public List<String> sentences(ZoneId zone) {
        Estimate estimate = estimator.estimate();
        List<String> sentences = new ArrayList<>();
        sentences.add("Estimated start: " + told(estimate.start(), estimate.asked(), zone));
        if (!estimate.free().equals(estimate.start())) {
            sentences.add("Free, but for waiting jobs: " + told(estimate.free(), estimate.asked(), zone));
        }
        sentences.add(forecast == null ? silence : told(forecast, zone));
        sentences.addAll(estimator.assumptions());
        caveats.stream()
                .filter(notice -> notice.kind() != Notice.Kind.DEMO)
                .map(Notice::sentence)
                .forEach(sentences::add);
        return sentences;
    }

    private static String told(Vacancy vacancy, Instant now, ZoneId zone) {
        return switch (vacancy) {
            case Vacancy.Unknown unknown -> "unknown. " + unknown.why();
            case Vacancy.Found found ->
                (found.start().equals(now) ? "now" : Unit.TIME.format(found.start(), zone)) + ", on "
                        + Words.some(found.hosts()) + ".";
        };
    }

    private static String told(Forecast forecast, ZoneId zone) {
        String start = forecast.start() == null ? "" : Unit.TIME.format(forecast.start(), zone) + ". ";
        return "The scheduler's forecast: " + (forecast.accepted() ? "" : "it would not run. ")
                + start
                + forecast.remark();
    }
}
