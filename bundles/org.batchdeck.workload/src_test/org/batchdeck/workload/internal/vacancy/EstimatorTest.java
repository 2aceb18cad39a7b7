package org.batchdeck.workload.internal.vacancy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.workload.internal.vacancy.Site.at;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.Test;

class EstimatorTest {
    private final Site site =
            new Site().node("a", 8).node("b", 4).running("a", 8, 3L).running("b", 4, 3L);

    @Test
    void aNewJobGoesBehindTheEligibleOnesButMayUseTheirGaps() {
        site.waiting(Eligibility.ELIGIBLE, 16, 2L, 5).waiting(Eligibility.HELD, 16, 9L, 9);
        assertThat(start(Map.of(JobSetting.DURATION, "3h"))).isEqualTo(at(0));
        assertThat(start(Map.of(JobSetting.DURATION, "4h"))).isEqualTo(at(5));
        assertThat(estimator(Map.of(JobSetting.DURATION, "4h"), Backlog.EFFORT)
                        .estimate()
                        .free())
                .isEqualTo(new Vacancy.Found(at(0), List.of("b"), "main"));
    }

    @Test
    void waitingJobsArePlacedByPriority() {
        site.waiting(Eligibility.ELIGIBLE, 4, 9L, 1).waiting(Eligibility.ELIGIBLE, 16, 2L, 5);
        assertThat(start(Map.of(JobSetting.DURATION, "1h", JobSetting.CORES, "4")))
                .isEqualTo(at(0));
        assertThat(start(Map.of(JobSetting.DURATION, "1h", JobSetting.NODES, "2", JobSetting.CORES, "16")))
                .isEqualTo(at(14));
    }

    @Test
    void theTableGrowsInSizeUpToTheQueuesCores() {
        Table table =
                Table.of(Estimate.FIELDS, estimator(Map.of(), Backlog.EFFORT).bySize(List.of()));
        assertThat(IntStream.range(0, table.size())
                        .mapToObj(row -> table.value(row, "cores") + ":" + table.value(row, "wait")))
                .containsExactly("1:0", "4:0", "16:10800");
    }

    @Test
    void whatCannotBeToldIsUnknownAndNeverNow() {
        assertThat(start(Map.of(JobSetting.HOLD, "yes"))).asString().contains("held");
        assertThat(start(Map.of(JobSetting.AFTER, "1"))).asString().contains("other jobs");
        assertThat(start(Map.of(JobSetting.DURATION, "25h"))).asString().contains("time limit");
        assertThat(start(Map.of(JobSetting.CORES, "17"))).asString().contains("in service");
        assertThatThrownBy(() -> start(Map.of(JobSetting.QUEUE, "nope")))
                .isInstanceOf(Fault.class)
                .hasMessageContaining("main");
    }

    @Test
    void aJobInAReservationKeepsToItsNodesAndItsTime() {
        site.reserved("a", null, 10, 12, "");
        assertThat(start(Map.of(JobSetting.RESERVATION, "r0", JobSetting.DURATION, "2h")))
                .isEqualTo(at(10));
        assertThat(start(Map.of(JobSetting.RESERVATION, "r0", JobSetting.DURATION, "3h")))
                .asString()
                .contains("ends before");
        assertThat(start(Map.of(JobSetting.RESERVATION, "r0", JobSetting.HOSTS, "b")))
                .isInstanceOf(String.class);
    }

    @Test
    void jobsTooManyToPlaceStillCountByTheirWork() {
        site.waiting(Eligibility.ELIGIBLE, 4, 7L, 1).waiting(Eligibility.ELIGIBLE, 16, 10L, 1);
        Estimator rough = estimator(Map.of(), 0);
        assertThat(((Vacancy.Found) rough.estimate().start()).start()).isEqualTo(at((12 * 3 + 4 * 7 + 16 * 10) / 16));
        assertThat(rough.assumptions().getLast()).contains("rough", "2 jobs");
    }

    private Estimator estimator(Map<JobSetting, String> typed, long effort) {
        return new Estimator(site.snapshot(), Settings.typed(typed, Site.NOW), Site.NOW, effort);
    }

    private Object start(Map<JobSetting, String> typed) {
        return switch (estimator(typed, Backlog.EFFORT).estimate().start()) {
            case Vacancy.Found found -> found.start();
            case Vacancy.Unknown unknown -> unknown.why();
        };
    }
}
