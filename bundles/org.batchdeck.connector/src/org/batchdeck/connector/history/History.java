package org.batchdeck.connector.history;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Attempt;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Answers questions about clusters' past, first collecting from those whose drivers offer their history. */
@Component(service = History.class)
public final class History {
    private static final Duration FRESH_FOR = Duration.ofMinutes(5);

    /** Read again each time, so that a record that reached the scheduler's accounting late is not lost. */
    private static final Duration OVERLAP = Duration.ofMinutes(10);

    private final Store store;

    @Activate
    public History(@Reference Store store) {
        this.store = store;
    }

    /** See {@link Store#answer}. */
    public Table answer(List<Cluster> clusters, Question question) {
        List<Notice> notices = notices(clusters, question.period(), question.zone());
        return store.answer(clusters.stream().map(Cluster::name).toList(), question)
                .noting(notices);
    }

    /** See {@link Store#attempts}. */
    public List<Attempt> attempts(Cluster cluster, AttemptSearch search) {
        coverage(cluster);
        return store.attempts(cluster.name(), search);
    }

    /** What must be said of these clusters' history over a period. */
    public List<Notice> notices(List<Cluster> clusters, Period period, ZoneId zone) {
        List<Notice> notices = new ArrayList<>();
        for (Cluster cluster : clusters) {
            notices.addAll(cluster.notices());
            Coverage coverage = coverage(cluster);
            if (coverage.attempts() > 0) {
                PeriodText.shortfall(
                                period, Coverage.span(List.of(coverage), period).orElse(null), zone)
                        .ifPresent(sentence -> notices.add(new Notice(
                                Notice.Kind.PARTIAL,
                                clusters.size() == 1 ? sentence : cluster.name() + ": " + sentence)));
            } else {
                notices.add(new Notice(
                        Notice.Kind.PARTIAL,
                        "Cluster " + cluster.name() + " has no history yet; import its accounting output."));
            }
        }
        return notices;
    }

    /** The part of a period that these clusters' history covers, with both ends set; empty when there is none. */
    public Optional<Period> span(List<Cluster> clusters, Period period) {
        return Coverage.span(clusters.stream().map(this::coverage).toList(), period);
    }

    /** What the store holds, after collecting if that is due. */
    public Coverage coverage(Cluster cluster) {
        if (!cluster.can(Capability.HISTORY)) {
            return store.coverage(cluster.name());
        }
        synchronized (cluster) {
            Coverage coverage = store.coverage(cluster.name());
            Instant until = coverage.collectedUntil();
            if (until != null && until.plus(FRESH_FOR).isAfter(Instant.now())) {
                return coverage;
            }
            try (Store.Batch batch = store.begin(cluster.name())) {
                batch.commitCollection(
                        cluster.session().history(until == null ? null : until.minus(OVERLAP), batch::add));
            }
            return store.coverage(cluster.name());
        }
    }
}
