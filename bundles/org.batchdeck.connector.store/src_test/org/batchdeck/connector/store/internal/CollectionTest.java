package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.connector.store.internal.Draft.at;
import static org.batchdeck.connector.store.internal.Draft.ran;
import static org.batchdeck.connector.store.internal.Draft.running;
import static org.batchdeck.connector.store.internal.Site.period;
import static org.batchdeck.connector.store.internal.Site.row;

import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.junit.jupiter.api.Test;

class CollectionTest extends StoreFixture {
    private final Draft done = ran("1", "03-10T08:00", "03-10T10:00").cores(4);
    private final Draft busy = running("1", "03-10T08:00", "03-10T09:00").cores(4);

    @Test
    void aRunningAttemptGivesUsageSoFarAndBecomesAJobWhenItEnds() {
        site.collect("03-10T00:00", "03-10T09:00", null, busy);
        assertThat(site.usage()).isEqualTo(row(0L, 14_400L));
        assertThat(store.coverage("alpha"))
                .isEqualTo(new Coverage(1, at("03-10T08:00"), at("03-10T09:00"), at("03-10T09:00")));

        site.collect("03-10T08:50", "03-10T11:00", null, done);
        assertThat(site.usage()).isEqualTo(row(1L, 28_800L));
    }

    @Test
    void eachCollectionReplacesTheOpenAttempts() {
        site.collect("03-10T00:00", "03-10T09:00", null, busy, running("2", "03-10T08:00", "03-10T09:00"));
        site.collect(
                "03-10T08:50",
                "03-10T09:30",
                null,
                running("1", "03-10T08:00", "03-10T09:30").cores(4));

        assertThat(site.usage()).isEqualTo(row(0L, 21_600L));
        assertThat(liveFiles()).hasSize(1);
    }

    @Test
    void anImportedEndBeatsTheOpenAttemptUntilItIsUndone() {
        site.collect("03-10T00:00", "03-10T09:00", null, busy);
        Import made = site.load(done);
        assertThat(site.usage()).isEqualTo(row(1L, 28_800L));

        site.collect("03-10T08:50", "03-10T09:00", null, busy);
        assertThat(site.usage()).isEqualTo(row(1L, 28_800L));

        site.undo(made);
        assertThat(site.usage()).isEqualTo(row(0L, 14_400L));
    }

    @Test
    void aLostAttemptIsNoJobWhileItsRerunIsRunning() {
        site.collect(
                "03-10T00:00",
                "03-10T07:30",
                null,
                ran("1", "03-10T06:00", "03-10T07:00").state(JobState.NODE_FAIL));
        assertThat(site.totals(Metric.JOBS)).isEqualTo(row(1L));

        site.collect("03-10T07:20", "03-10T09:00", null, busy);
        assertThat(site.totals(Metric.JOBS)).isEqualTo(row(0L));

        site.collect("03-10T08:50", "03-10T11:00", null, done);
        assertThat(site.totals(Metric.JOBS)).isEqualTo(row(1L));
    }

    @Test
    void readingTheSameAttemptsAgainWritesNoFile() {
        Draft fuller = done.with(it -> it.cpu = 1.0);
        site.collect("03-10T00:00", "03-10T10:01", null, done, fuller);
        List<DataFile> before = liveFiles();
        site.collect("03-10T09:51", "03-10T10:05", null, done, fuller);

        assertThat(liveFiles()).isEqualTo(before);
        assertThat(store.coverage("alpha").collectedUntil()).isEqualTo(at("03-10T10:05"));
    }

    @Test
    void smallCollectionsDoNotPileUpFiles() {
        for (int day = 10; day < 15; day++) {
            String start = "03-" + day + "T08:00";
            String end = "03-" + day + "T09:00";
            site.collect(start, end, null, ran("job" + day, start, end));
        }

        assertThat(liveFiles()).extracting(DataFile::rows).containsExactly(5L);
    }

    @Test
    void aCollectionThatAnotherHasOvertakenChangesNothing() {
        site.collect("03-10T00:00", "03-10T11:00", null, done);
        site.collect("03-10T00:00", "03-10T09:00", null, running("2", "03-10T08:00", "03-10T09:00"));

        assertThat(site.usage()).isEqualTo(row(1L, 28_800L));
        assertThat(store.coverage("alpha").collectedUntil()).isEqualTo(at("03-10T11:00"));
    }

    @Test
    void meansOverTodayAreNotDilutedByTheFuture() {
        site.collect("03-10T00:00", "03-10T10:00", 8, done);

        assertThat(site.totals(period("03-10T00:00", "03-11T00:00"), Metric.UTILIZATION, Metric.CORES_MEAN))
                .isEqualTo(row(0.1, 0.8));
    }

    @Test
    void utilizationFollowsTheClustersSizeAndIsUnknownWhereThatIs() {
        site.collect(
                "03-10T08:00",
                "03-10T09:00",
                8,
                ran("0", "03-10T07:00", "03-10T09:00").cores(4));
        site.collect("03-10T08:50", "03-10T10:00", null);
        site.collect(
                "03-10T10:00",
                "03-10T12:00",
                16,
                ran("1", "03-10T09:00", "03-10T11:00").cores(4));

        assertThat(site.every(Step.HOUR, period("03-10T07:00", "03-10T13:00"), Metric.UTILIZATION).stream()
                        .map(List::getLast))
                .containsExactly(null, 0.5, null, 0.25, 0.0, null);
        assertThat(site.totals(period("03-10T00:00", "03-11T00:00"), Metric.UTILIZATION))
                .isEqualTo(row(0.2));
    }

    @Test
    void utilizationOverSeveralClustersNeedsTheSizeOfEach() {
        site.collect("03-10T08:00", "03-10T10:00", 8, done);
        new Site(store, "beta").load(done);
        Function<List<Dimension>, List<List<Object>>> utilization = by -> Site.rows(store.answer(
                List.of("alpha", "beta"),
                new Question(List.of(Metric.UTILIZATION), by, null, Period.ALL, ZoneOffset.UTC)));

        assertThat(utilization.apply(List.of())).containsExactly(row((Object) null));
        assertThat(utilization.apply(List.of(Dimension.CLUSTER))).containsExactly(row("alpha", 0.5), row("beta", null));
    }

    @Test
    void tasksThatWereImportedUnderTheirOwnNumbersCountOnce() {
        site.load(
                ran("8", "03-10T08:00", "03-10T10:00").cores(4),
                ran("9", "03-10T08:00", "03-10T10:00").cores(4),
                done);
        Draft[] collected = Stream.of("7_1", "7_2", "7_3", "1")
                .map(id -> ran(id, "03-10T08:00", "03-10T10:00").cores(4))
                .toArray(Draft[]::new);
        site.collect("03-10T00:00", "03-10T11:00", null, collected);
        assertThat(site.usage()).isEqualTo(row(4L, 4 * 28_800L));
        site.collect("03-10T09:00", "03-10T12:00", null, collected);
        assertThat(site.usage()).isEqualTo(row(4L, 4 * 28_800L));
        store.undo("alpha", 1);
        assertThat(site.usage()).isEqualTo(row(4L, 4 * 28_800L));
    }
}
