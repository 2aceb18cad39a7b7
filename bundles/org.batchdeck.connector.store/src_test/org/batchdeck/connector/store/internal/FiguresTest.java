package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.connector.store.internal.Draft.at;
import static org.batchdeck.connector.store.internal.Draft.ran;
import static org.batchdeck.connector.store.internal.Site.period;
import static org.batchdeck.connector.store.internal.Site.row;

import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobState;
import org.junit.jupiter.api.Test;

class FiguresTest extends StoreFixture {
    private final Draft hour = ran("1", "03-10T08:00", "03-10T09:00").cores(4);

    @Test
    void withNoHistoryCountsAreZeroMeansAreUnknownAndNothingIsCreated() {
        assertThat(site.totals(
                        Metric.JOBS,
                        Metric.USERS,
                        Metric.CORE_HOURS,
                        Metric.WAIT_MEAN,
                        Metric.UTILIZATION,
                        Metric.CORES_MEAN))
                .isEqualTo(row(0L, 0L, 0.0, null, null, null));
        assertThat(site.every(Step.DAY, Period.ALL, Metric.JOBS)).isEmpty();
        assertThat(site.every(Step.DAY, period("03-01T00:00", "03-03T00:00"), Metric.JOBS))
                .containsExactly(row(at("03-01T00:00"), 0L), row(at("03-02T00:00"), 0L));
        assertThat(store.coverage("alpha")).isEqualTo(new Coverage(0, null, null, null));
        assertThat(store.imports("alpha")).isEmpty();
        assertThat(store.check("alpha")).isEmpty();
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void usageIsSplitAtTheEdgeAndTheJobCountsWhereItEnded() {
        site.load(ran("1", "01-31T22:00", "02-01T03:00").cores(10));

        assertThat(site.totals(period("01-01T00:00", "02-01T00:00"), Metric.JOBS, Metric.USERS, Metric.CORE_HOURS))
                .isEqualTo(row(0L, 1L, 20.0));
        assertThat(site.totals(new Period(at("02-01T00:00"), null), Metric.JOBS, Metric.CORE_HOURS))
                .isEqualTo(row(1L, 30.0));
        assertThat(site.every(Step.MONTH, Period.ALL, Metric.CORES_MEAN))
                .containsExactly(row(at("01-01T00:00"), 10.0), row(at("02-01T00:00"), 10.0));
    }

    @Test
    void aSuspendedJobUsesOnlyItsRunTimeSpreadOverItsLife() {
        site.load(ran("1", "03-10T10:00", "03-10T14:00").cores(4).with(it -> it.run = 3600L));

        assertThat(site.usage()).isEqualTo(row(1L, 14_400L));
        assertThat(site.totals(period("03-10T00:00", "03-10T11:00"), Metric.CORE_SECONDS))
                .isEqualTo(row(3600L));
    }

    @Test
    void aMissingRunTimeOrStartFollowsFromTheOtherTimes() {
        site.load(
                hour.with(it -> it.run = null),
                ran("2", "03-10T07:00", "03-10T09:00").with(it -> it.start = null));

        assertThat(site.every(Step.HOUR, Period.ALL, Metric.CORE_HOURS).stream().map(List::getLast))
                .containsExactly(1.0, 5.0, 0.0);
    }

    @Test
    void aJobCancelledBeforeItStartedCountsWithBacklogButNoUsageOrWait() {
        site.load(hour.state(JobState.CANCELLED).with(it -> {
            it.start = null;
            it.run = 0L;
            it.cores = null;
            it.requested = 8;
            it.limit = 600L;
        }));

        assertThat(site.totals(
                        Metric.JOBS,
                        Metric.CORE_SECONDS,
                        Metric.BACKLOG_CORE_HOURS,
                        Metric.WAIT_MEAN,
                        Metric.WALLCLOCK_ACCURACY))
                .isEqualTo(row(1L, 0L, 8.0, null, null));
    }

    @Test
    void aHeterogeneousJobIsOneJobWithTheUsageOfAllItsComponents() {
        site.load(hour.with(it -> it.cpu = 0.0), hour.with(it -> {
            it.id = "1+1";
            it.role = Attempt.Role.COMPONENT;
            it.cores = 16;
            it.cpu = 36_000.0;
        }));

        assertThat(site.totals(Metric.JOBS, Metric.CORE_SECONDS, Metric.CPU_EFFICIENCY))
                .isEqualTo(row(1L, 72_000L, 0.5));
    }

    @Test
    void timeOnADependencyIsNotEligibleWait() {
        site.load(hour.with(it -> {
            it.submit = at("03-10T03:50");
            it.eligible = at("03-10T07:50");
        }));

        assertThat(site.totals(Metric.WAIT_MEAN, Metric.ELIGIBLE_WAIT_MEAN)).isEqualTo(row(15_000.0, 600.0));
    }

    @Test
    void anUnknownLimitIsLeftOutOfTheMean() {
        site.load(hour.with(it -> it.limit = 14_400L), hour.with(it -> it.id = "2"));

        assertThat(site.totals(Metric.WALLCLOCK_ACCURACY)).isEqualTo(row(0.25));
    }

    @Test
    void whatNoRecordGivesIsUnknownNotZero() {
        site.load(new Draft("1").with(it -> {
            it.user = null;
            it.cores = null;
        }));

        List<Object> totals = site.totals(Metric.values());
        assertThat(totals).startsWith(1L, 1L);
        assertThat(totals.subList(2, totals.size())).containsOnlyNulls();
    }

    @Test
    void anAttemptWithNoEndCountsOnlyInTheTotalOverAllHistory() {
        site.load(hour.with(it -> it.end = null), ran("2", "03-10T08:00", "03-10T09:00"));

        assertThat(site.usage()).isEqualTo(row(2L, 18_000L));
        assertThat(site.totals(period("01-01T00:00", "12-01T00:00"), Metric.JOBS, Metric.CORE_SECONDS))
                .isEqualTo(row(1L, 3600L));
        assertThat(site.every(Step.DAY, Period.ALL, Metric.JOBS)).containsExactly(row(at("03-10T00:00"), 1L));
    }

    @Test
    void percentilesAreByNearestRank() {
        site.load(IntStream.rangeClosed(1, 20)
                .mapToObj(n -> hour.with(it -> {
                    it.id = "job" + n;
                    it.submit = it.start.minusSeconds(n);
                }))
                .toList());

        assertThat(site.totals(Metric.WAIT_MEDIAN, Metric.WAIT_P95, Metric.WAIT_MAX))
                .isEqualTo(row(10.0, 19.0, 20.0));
    }

    @Test
    void dimensionsAreInNaturalOrderWithUnknownLast() {
        site.load(Stream.of("u10", null, "U9", "")
                .map(user -> hour.with(it -> {
                    it.id = "of " + user;
                    it.user = user;
                }))
                .toList());

        assertThat(site.by(Dimension.USER, Metric.JOBS).stream().map(List::getFirst))
                .containsExactly("", "U9", "u10", null);
    }

    @Test
    void severalClustersAreAnsweredTogetherByEveryDimension() {
        site.load(hour);
        new Site(store, "beta").load(hour.with(it -> {
            it.name = "fit";
            it.template = "mpi";
            it.account = "phys";
            it.state = JobState.FAILED;
        }));

        Question question =
                new Question(List.of(Metric.JOBS), List.of(Dimension.values()), null, Period.ALL, ZoneOffset.UTC);
        assertThat(Site.rows(store.answer(List.of("beta", "alpha", "empty", "beta"), question)))
                .containsExactly(
                        row(
                                "alpha",
                                "ann",
                                "staff",
                                null,
                                "batch",
                                "normal",
                                JobState.COMPLETED,
                                null,
                                null,
                                "2-4",
                                "1:00-4:00",
                                1L),
                        row(
                                "beta",
                                "ann",
                                "staff",
                                "phys",
                                "batch",
                                "normal",
                                JobState.FAILED,
                                "fit",
                                "mpi",
                                "2-4",
                                "1:00-4:00",
                                1L));
    }
}
