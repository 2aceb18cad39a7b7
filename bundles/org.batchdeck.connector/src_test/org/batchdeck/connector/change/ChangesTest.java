package org.batchdeck.connector.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transports;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangesTest {
    private final ToyScheduler toy = new ToyScheduler();
    private Home home;
    private Clusters clusters;
    private AuditLog audit;
    private Changes changes;

    @BeforeEach
    void connect(@TempDir Path folder) {
        home = Home.open(folder);
        clusters = new Clusters(home, new Transports(), List.of(toy));
        audit = new AuditLog(home);
        changes = new Changes(clusters, audit);
        clusters.add(new Profile("alpha", "toy", null));
    }

    @Test
    void eachItemGetsItsOwnResultAndOnlyThoseThatNeedItACommand() {
        assertThat(verdicts(run(JobVerb.HOLD, "1", "3", "--all")))
                .containsExactly("1 done", "3 unchanged", "--all failed");
        assertThat(toy.ran).containsExactly("1");
    }

    @Test
    void theStateIsBelievedAndNotTheExitStatus() {
        toy.tricks.putAll(Map.of("1", "lie", "2", "complain"));
        assertThat(verdicts(run(JobVerb.HOLD, "1", "2"))).containsExactly("1 failed", "2 done");
    }

    @Test
    void undoRestoresOnlyWhatChangedAndItsEarlierReason() {
        Map<String, String> before = Map.copyOf(toy.holds);
        for (JobVerb verb : List.of(JobVerb.HOLD, JobVerb.RELEASE)) {
            Outcome outcome = run(verb, "1", "2", "3");
            assertThat(toy.holds).isNotEqualTo(before);
            changes.apply(changes.preview(alpha(), outcome.undo()), true);
            assertThat(toy.holds).isEqualTo(before);
        }
    }

    @Test
    void aDroppedLinkLeavesTheOutcomeUnknownAndRunsNothingMore() {
        toy.tricks.put("1", "drop");
        Outcome outcome = run(JobVerb.HOLD, "1", "2");
        assertThat(verdicts(outcome)).containsExactly("1 outcome-unknown", "2 not-run");
        assertThat(outcome.undo()).isEmpty();
        assertThat(toy.ran).containsExactly("1");
        assertThat(log().value(0, "outcome")).isEqualTo("1 not run, 1 outcome unknown");
    }

    @Test
    void aChangeThatCannotBeReadBackIsNotCalledDone() {
        toy.tricks.put("1", "vanish");
        assertThat(verdicts(run(JobVerb.HOLD, "1"))).containsExactly("1 outcome-unknown");
    }

    @Test
    void confirmModeNeedsAgreementAndAPreviewRunsOnce() {
        Preview preview = preview(JobVerb.HOLD, "1");
        assertThatThrownBy(() -> changes.apply(preview, false)).hasMessageContaining("must be confirmed");
        changes.apply(preview, true);
        assertThatThrownBy(() -> changes.apply(preview, true)).hasMessageContaining("already");
        assertThat(toy.ran).containsExactly("1");
    }

    @Test
    void noPathChangesAConnectionThatHasBecomeReadOnly() {
        Preview earlier = preview(JobVerb.HOLD, "1");
        clusters.remove("alpha");
        clusters.add(new Profile("alpha", "toy", null, Mode.READ_ONLY));
        assertThatThrownBy(() -> changes.apply(earlier, true)).hasMessageContaining("read-only");
        assertThatThrownBy(() -> run(JobVerb.HOLD, "1")).hasMessageContaining("read-only");
        assertThatThrownBy(() -> alpha().perform(Call.of("set", "1", "x"))).hasMessageContaining("read-only");
        assertThatThrownBy(() -> toy.given.run(Call.of("true"))).isInstanceOf(Fault.class);
        assertThat(toy.ran).isEmpty();
    }

    @Test
    void theAuditLogSaysWhoChangedWhat() {
        run(JobVerb.HOLD, "1", "2");
        assertThat(log().size()).isEqualTo(1);
        assertThat(log().value(0, "person").toString()).contains(System.getProperty("user.name"));
        assertThat(log().value(0, "change")).isEqualTo("Hold 2 jobs");
        assertThat(log().value(0, "commands")).isEqualTo(List.of("set 1 ByOperator", "set 2 ByOperator"));
        assertThat(log().value(0, "outcome")).isEqualTo("2 done");
    }

    @Test
    void whatCannotBeLoggedIsNotRun() throws IOException {
        Files.writeString(home.folder("audit").resolve("alpha"), "in the way");
        assertThatThrownBy(() -> run(JobVerb.HOLD, "1")).isInstanceOf(Fault.class);
        assertThat(toy.ran).isEmpty();
    }

    @Test
    void whatTheSchedulerLacksIsRefusedWithTheReason() {
        assertThatThrownBy(() -> preview(JobVerb.SUSPEND, "1")).hasMessage("Toy has no such thing.");
    }

    @ParameterizedTest
    @CsvSource({
        "SET_LIMIT, 90",
        "SET_LIMIT, 0s",
        "SET_QOS, -x",
        "SET_QUEUE, 'a b'",
        "SET_QUEUE, $(id)",
        "SIGNAL, 9;x",
        "SET_PRIORITY, high"
    })
    void anAmbiguousOrHostileValueIsRefusedByName(JobVerb verb, String value) {
        assertThatThrownBy(() -> JobAction.of(verb, List.of("1"), value))
                .isInstanceOf(Fault.class)
                .hasMessageContaining(value);
    }

    private Cluster alpha() {
        return clusters.get("alpha");
    }

    private Preview preview(JobVerb verb, String... ids) {
        return changes.preview(alpha(), List.of(JobAction.of(verb, List.of(ids), "")));
    }

    private Outcome run(JobVerb verb, String... ids) {
        return changes.apply(preview(verb, ids), true);
    }

    private Table log() {
        return audit.read(Request.of(alpha(), ZoneOffset.UTC));
    }

    private static List<String> verdicts(Outcome outcome) {
        return outcome.rows().stream()
                .map(row -> row.item() + " " + row.result().verdict().word())
                .toList();
    }

    @Test
    void thePreviewShowsThePrivilegePrefix() {
        Cluster cluster =
                clusters.edit(new Profile("alpha", "toy", null, Mode.CONFIRM, null, false, null, "sudo -u slurm"));
        assertThat(cluster.lineFor(Call.of("set", "a b").asPrivileged())).isEqualTo("sudo -u slurm set 'a b'");
    }

    @Test
    void aJobThatChangedWhileThePreviewWaitedDropsOutAndNoneJoins() {
        Preview preview = preview(JobVerb.HOLD, "1", "2", "3");
        toy.holds.remove("1");
        toy.holds.put("3", "");
        assertThat(verdicts(changes.apply(preview, true))).containsExactly("1 failed", "2 done", "3 unchanged");
        assertThat(toy.ran).containsExactly("2");
    }

    @Test
    void aPreviewWhoseCommandsWouldNowDifferRunsNothing() {
        Preview preview = preview(JobVerb.HOLD, "1");
        toy.usualHold = "BySomeoneElse";
        assertThatThrownBy(() -> changes.apply(preview, true)).hasMessageContaining("has changed since the preview");
        assertThat(toy.ran).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"100, 100, false", "120, 120, false", "600, 120, true", "600, 90, true", "600, 100, false"})
    void aLimitIsReachedExactlyOrRoundedUpToAMinute(long before, long now, boolean reached) {
        assertThat(JobVerb.SET_LIMIT.reached(toy.limitedTo(before), toy.limitedTo(now), "90"))
                .isEqualTo(reached);
    }
}
