package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Limit.Measure;
import org.batchdeck.connector.model.Limit.Scope;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.junit.jupiter.api.Test;

class CausesTest {
    private static Cause of(String reason) {
        return Causes.of(new Job(
                "1",
                "a",
                JobState.PENDING,
                "PENDING",
                new Credentials(null, null, null, null, null),
                new Resources(1, 1, 0, null),
                new JobTimes(null, null, null, null, null, null),
                new Standing(Eligibility.BLOCKED, reason, 1L, 0, null),
                null,
                Map.of()));
    }

    private static List<String> meant(String reason) {
        List<Limit> limits = Stream.of("account", "qos")
                .flatMap(kind -> Stream.of(Measure.values())
                        .flatMap(measure -> Stream.of(Scope.values())
                                .map(scope -> new Limit(
                                        new Credential.Ref(kind, "x"),
                                        "",
                                        measure,
                                        "",
                                        scope,
                                        List.of(),
                                        null,
                                        1.0,
                                        null))))
                .toList();
        return limits.stream()
                .filter(of(reason).limits())
                .map(limit -> limit.holder().kind() + " " + limit.measure() + " " + limit.scope())
                .toList();
    }

    @Test
    void aLimitsWordTellsItsHolderMeasureAndScope() {
        assertThat(meant("AssocGrpCpuLimit")).containsExactly("account CORES TOTAL");
        assertThat(meant("QOSMaxJobsPerUserLimit")).containsExactly("qos JOBS PER_USER");
        assertThat(meant("QOSMaxWallDurationPerJobLimit")).containsExactly("qos WALL_TIME PER_JOB");
        assertThat(of("QOSMaxWallDurationPerJobLimit").alone()).isTrue();
        assertThat(of("QOSMaxJobsPerUserLimit").alone()).isFalse();
        assertThat(meant("MaxMemoryPerAccount")).containsExactly("qos MEMORY PER_ACCOUNT");
        assertThat(meant("QOSMaxNodePerUserLimit")).containsExactly("qos NODES PER_USER");
        assertThat(meant("AssocGrpCPUMinutesLimit")).contains("account CORE_SECONDS TOTAL");
    }

    @Test
    void sentencesAreSortedAndWhatIsUnknownIsQuoted() {
        assertThat(of("ReqNodeNotAvail, UnavailableNodes:c1").kind()).isEqualTo(Cause.Kind.NODES_UNAVAILABLE);
        assertThat(of("launch failed requeued held").kind()).isEqualTo(Cause.Kind.ERROR);
        assertThat(of("MaxMemPerLimit").kind()).isEqualTo(Cause.Kind.SIZE);
        assertThat(of("Novel").detail()).contains("\"Novel\"");
    }
}
