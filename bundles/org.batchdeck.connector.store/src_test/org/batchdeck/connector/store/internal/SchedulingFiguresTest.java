package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.connector.store.internal.Draft.at;
import static org.batchdeck.connector.store.internal.Draft.ran;
import static org.batchdeck.connector.store.internal.Site.period;
import static org.batchdeck.connector.store.internal.Site.row;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.QosTargets;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.ClusterFolder;
import org.batchdeck.connector.store.internal.files.Committer;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.recording.ParquetRecordings;
import org.junit.jupiter.api.Test;

class SchedulingFiguresTest extends StoreFixture {

    private final Draft late = ran("1", "03-31T23:00", "03-31T23:30").with(it -> it.submit = at("03-31T20:00"));

    @Test
    void aJobThatEndsInAnotherMonthAndComesInLaterStillBypasses() {
        site.load(late);
        Period march = period("03-01T00:00", "04-01T00:00");
        assertThat(site.totals(march, Metric.BYPASS_MAX)).isEqualTo(row(0L));

        Import second = site.load(ran("2", "03-31T21:00", "05-02T00:00"));
        assertThat(site.totals(march, Metric.BYPASS_MAX)).isEqualTo(row(1L));

        site.undo(second);
        assertThat(site.totals(march, Metric.BYPASS_MAX)).isEqualTo(row(0L));
    }

    @Test
    void aRunningJobHasBypassedButOneOfTheSameSecondOrAnotherQueueHasNot() {
        site.collect(
                "03-31T00:00",
                "04-01T00:00",
                null,
                late,
                Draft.running("2", "03-31T21:00", "04-01T00:00"),
                ran("3", "03-31T20:00", "03-31T20:10"),
                ran("4", "03-31T21:00", "03-31T21:10").with(it -> it.queue = "gpu"));

        assertThat(site.totals(Metric.BYPASS_MAX, Metric.BYPASS_MEAN)).isEqualTo(row(1L, 1 / 3.0));
    }

    @Test
    void theSameQuestionFollowsAChangedTarget() {
        site.load(late);
        Document<QosTargets> targets = QosTargets.of(new Documents(new Home(home)), "alpha");
        assertThat(site.totals(Metric.QOS_TARGET_MET)).containsOnlyNulls();

        targets.change(all -> all.with("normal", new QosTargets.Target(3 * 3600L, null)));
        assertThat(site.totals(Metric.QOS_TARGET_MET)).isEqualTo(row(1.0));

        targets.change(all -> all.with("normal", new QosTargets.Target(null, 6.9)));
        assertThat(site.totals(Metric.QOS_TARGET_MET)).isEqualTo(row(0.0));
    }

    @Test
    void idleReservedTimeIsTheClustersAndApartFromUsage() {
        sample("03-10T08:00", 100, 100);
        sample("03-10T09:00", 100, 50);
        sample("03-10T10:00", 100, 0);
        site.load(ran("1", "03-10T08:00", "03-10T10:00"));

        assertThat(site.totals(Metric.CORE_HOURS, Metric.RESERVED_IDLE_CORE_HOURS))
                .isEqualTo(row(2.0, 15.0));
        assertThat(site.by(Dimension.USER, Metric.RESERVED_IDLE_CORE_HOURS)).containsExactly(row("ann", null));
        assertThat(site.totals(period("03-09T00:00", "03-10T00:00"), Metric.RESERVED_IDLE_CORE_HOURS))
                .containsOnlyNulls();
    }

    @Test
    void availabilityIsUnknownWhereNothingWasRecorded() {
        sample("03-10T08:00", 100, 100);
        sample("03-10T09:00", 300, 150);
        sample("03-10T11:00", 100, 0);
        sample("03-10T12:00", 100, 0);

        assertThat(site.every(Step.HOUR, period("03-10T07:00", "03-10T12:00"), Metric.AVAILABILITY).stream()
                        .map(List::getLast))
                .containsExactly(null, 1.0, 0.5, null, 0.0);
        assertThat(site.totals(period("03-10T00:00", "03-10T12:00"), Metric.AVAILABILITY))
                .isEqualTo(row(0.5));
        Question offTheHour = new Question(
                List.of(Metric.AVAILABILITY),
                List.of(),
                Step.HOUR,
                period("03-10T08:30", "03-10T10:30"),
                ZoneId.of("Asia/Kolkata"));
        assertThat(site.ask(offTheHour).stream().map(List::getLast)).containsExactly(0.625, 0.5);
    }

    @Test
    void aQueueIsJudgedByItsOwnSizeEvenWithNoJobs() {
        sample("03-10T08:00", 100, 80);
        sample("03-10T09:00", 100, 80);
        site.load(
                ran("1", "03-10T07:00", "03-10T10:00").cores(25),
                ran("2", "03-10T07:00", "03-10T10:00").cores(5).with(it -> it.queue = "gone"));
        List<Metric> both = List.of(Metric.UTILIZATION, Metric.AVAILABILITY);
        Period hour = period("03-10T08:00", "03-10T09:00");

        assertThat(site.ask(new Question(both, List.of(), null, hour, ZoneOffset.UTC)))
                .containsExactly(row(0.3, 0.8));
        assertThat(site.ask(new Question(both, List.of(Dimension.QUEUE), null, hour, ZoneOffset.UTC)))
                .containsExactly(row("batch", 0.5, 1.0), row("gone", null, null), row("idle", 0.0, 0.0));
        assertThat(site.ask(new Question(
                        both, List.of(), null, hour, ZoneOffset.UTC, Map.of(Dimension.QUEUE, List.of("batch")))))
                .containsExactly(row(0.5, 1.0));
    }

    @Test
    void onlyTakesStatesAndBucketsAsTheyAreShown() {
        site.load(
                late.with(it -> it.state = JobState.NODE_FAIL),
                ran("2", "03-10T07:00", "03-10T08:00").cores(5));
        BiFunction<Dimension, List<String>, Object> jobs = (dimension, values) -> site.ask(new Question(
                        List.of(Metric.JOBS), List.of(), null, Period.ALL, ZoneOffset.UTC, Map.of(dimension, values)))
                .getFirst()
                .getFirst();

        assertThat(jobs.apply(Dimension.STATE, List.of(JobState.NODE_FAIL.word())))
                .isEqualTo(1L);
        assertThat(jobs.apply(Dimension.SIZE, List.of("5-16"))).isEqualTo(1L);
        assertThat(jobs.apply(Dimension.CLUSTER, List.of("beta"))).isEqualTo(0L);
        assertThat(jobs.apply(Dimension.USER, List.of())).isEqualTo(0L);
        assertThatThrownBy(() -> jobs.apply(Dimension.SIZE, List.of("5"))).hasMessageContaining("5-16");
    }

    @Test
    void filesWithoutTodaysColumnsAreRefusedInASentence() {
        loadWithout("template");
        assertThatThrownBy(site::usage).hasMessageContaining("written by an earlier Batchdeck");
        assertThatThrownBy(() -> site.load(ran("2", "08-10T07:00", "08-10T08:00")))
                .hasMessageContaining("written by an earlier Batchdeck");
    }

    @Test
    void filesFromBeforeBillingUnitsAreReadAndAddedTo() {
        loadWithout("billing");
        site.load(
                ran("80", "01-10T07:00", "01-10T08:00").with(it -> it.billing = 7L),
                ran("81", "08-10T07:00", "08-10T08:00"));
        AttemptSearch all = new AttemptSearch(null, null, null, List.of(), Map.of(), found -> found, 10);
        assertThat(store.attempts("alpha", all)).extracting(Attempt::billing).containsExactlyInAnyOrder(7L, null, null);
        assertThat(site.ask(new Question(List.of(Metric.values()), List.of(), null, Period.ALL, ZoneOffset.UTC)))
                .hasSize(1);
        assertThat(store.usage(
                        "alpha",
                        new Usage.Query(
                                List.of(at("01-01T00:00"), at("12-01T00:00")),
                                Set.of(JobState.values()),
                                Set.of(Usage.Amount.BILLING_UNITS),
                                1,
                                null,
                                false)))
                .extracting(sum -> sum.amounts().get(Usage.Amount.BILLING_UNITS))
                .containsExactlyInAnyOrder(BigDecimal.valueOf(25_200), null);
        site.load(late.with(it -> it.billing = 3L));
        assertThat(store.attempts("alpha", all)).extracting(Attempt::billing).containsExactlyInAnyOrder(7L, 3L, null);
    }

    private void loadWithout(String column) {
        site.load(late);
        Edition edition = new ClusterFolder(folder()).latest();
        DataFile file = liveFiles().getFirst();
        String name = DataFile.newName(file.shelf(), false);
        try (Engine engine = new Engine(new Home(home));
                Sql sql = engine.connect()) {
            sql.run(
                    "COPY (SELECT * EXCLUDE (%s) FROM %s) TO %s",
                    column,
                    edition.rows(List.of(file)),
                    Dialect.text(folder().resolve(name).toString()));
        }
        DataFile old = new DataFile(
                name,
                file.shelf(),
                false,
                1,
                edition.folder().seal(name),
                file.reach(),
                file.activity(),
                file.sources(),
                file.days());
        new Committer(edition.folder(), InstantSource.system())
                .commit(before -> before.manifest().withFiles(List.of(old)));
    }

    private void sample(String time, double installed, double inService) {
        try (Engine engine = new Engine(new Home(home))) {
            List<Sample> samples = List.of(
                    size(Scope.CLUSTER, "", installed, inService),
                    size(Scope.QUEUE, "batch", 50, 50),
                    size(Scope.QUEUE, "idle", 8, 0));
            Duration half = Duration.ofMinutes(30);
            new ParquetRecordings(new Home(home), engine)
                    .record(
                            "alpha",
                            sink -> Stream.of(at(time), at(time).plus(half))
                                    .map(moment -> new Observation(moment, half, samples, Map.of()))
                                    .forEach(sink));
        }
    }

    private static Sample size(Scope scope, String subject, double installed, double inService) {
        return new Sample(
                scope,
                subject,
                Map.of(
                        "cores-installed",
                        installed,
                        "cores-in-service",
                        inService,
                        "cores-reserved-idle",
                        inService / 10));
    }
}
