package org.batchdeck.connector.gridengine.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.diagnosis.Cause.Kind;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.junit.jupiter.api.Test;

class CausesTest {
    private static List<Cause> of(String state, String reason, String label, String said) {
        return Causes.of(
                new Job(
                        "1",
                        "a",
                        JobState.PENDING,
                        state,
                        new Credentials(null, null, null, "all.q", null),
                        new Resources(1, 1, 0, null),
                        new JobTimes(null, null, null, null, null, null),
                        new Standing(Eligibility.ELIGIBLE, reason, 1L, 0, null),
                        null,
                        Map.of()),
                Map.of(label, said));
    }

    private static Cause told(String messages) {
        return of("qw", null, "scheduling info", messages).getFirst();
    }

    private static Limit limit(String kind, String name) {
        return new Limit(
                new Credential.Ref(kind, name),
                "",
                Limit.Measure.CORES,
                "",
                Limit.Scope.TOTAL,
                List.of(),
                null,
                1.0,
                null);
    }

    @Test
    void aHostThatIsOnlyFullOutweighsThoseThatNeverSuit() {
        String unsuited = "(-l arch=foo) cannot run at host \"n1\" because it offers only hl:arch=lx-amd64\n";
        assertThat(told(unsuited + "queue instance \"all.q@n2\" dropped because it is full")
                        .kind())
                .isEqualTo(Kind.RESOURCES);
        assertThat(told(unsuited + "queue instance \"short.q@n2\" dropped because it is full")
                        .kind())
                .isEqualTo(Kind.UNSATISFIABLE);
        assertThat(told("(Collecting of scheduler job information is turned off)")
                        .detail())
                .contains("schedd_job_info");
    }

    @Test
    void aQuotaIsMatchedToItsHolder() {
        assertThat(told("cannot run because it exceeds limit \"bob/////\" in rule \"lim/1\"")
                        .limits())
                .accepts(limit("quota", "lim"))
                .rejects(limit("quota", "other"));
        assertThat(told("cannot run because it exceeds limit \"bob/////\" in rule \"batchdeck_user.bob/1\"")
                        .limits())
                .accepts(limit("user", "bob"))
                .rejects(limit("account", "bob"));
    }

    @Test
    void aHeldJobInErrorHasBothCauses() {
        List<Cause> causes = of(
                "Ehqw",
                "user hold",
                "error reason",
                "01/04/2027 15:21:57 [42001:10261]: error: can't open output file");
        assertThat(causes).extracting(Cause::kind).containsExactly(Kind.USER_HOLD, Kind.ERROR);
        assertThat(causes.getLast().detail()).isEqualTo("Grid Engine says: can't open output file.");
    }
}
