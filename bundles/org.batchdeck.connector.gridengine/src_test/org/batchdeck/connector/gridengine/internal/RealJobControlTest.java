package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.connector.gridengine.internal.Bed.ALICE;
import static org.batchdeck.connector.gridengine.internal.Bed.BOB;
import static org.batchdeck.connector.gridengine.internal.Bed.ROOT;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledIfEnvironmentVariable(named = Bed.VARIABLE, matches = ".+", disabledReason = Bed.ABSENT)
class RealJobControlTest extends OnTheBed {
    private static final String LATER = "206801010000";

    @ParameterizedTest
    @MethodSource("managerAndOwner")
    void holdReleaseAndCancelTouchOnlyTheChosenTasks(Bed user) {
        String array = ALICE.submit("-a", LATER, "-t", "1-5");
        String single = ALICE.submit("-a", LATER);
        Outcome held = done(user, JobVerb.HOLD, "", array + ".2", array + ".3", array + ".5", single);
        assertThat(Bed.states("-s", "hu")).containsOnlyKeys(array + ".2", array + ".3", array + ".5", single);
        undo(user, held);
        assertThat(Bed.states("-s", "hu")).isEmpty();
        done(user, JobVerb.CANCEL, "", array + ".1", array + ".3", array + ".4", single);
        assertThat(Bed.states()).containsOnlyKeys(array + ".2", array + ".5");
    }

    @Test
    void undoingAReleaseBringsBackEachKindOfHold() {
        String array = ALICE.submit("-a", LATER, "-t", "1-3");
        ROOT.run("qhold", "-h", "uo", array + ".1");
        ROOT.run("qhold", "-h", "s", array + ".2");
        Outcome released = done(ROOT, JobVerb.RELEASE, "", array + ".1", array + ".2");
        assertThat(Bed.states().values()).containsOnly("qw");
        undo(ROOT, released);
        assertThat(Bed.states("-s", "hu")).containsOnlyKeys(array + ".1");
        assertThat(Bed.states("-s", "ho")).containsOnlyKeys(array + ".1");
        assertThat(Bed.states("-s", "hs")).containsOnlyKeys(array + ".2");
    }

    @Test
    void undoingAHoldSaysWhichOtherHoldWouldRemain() {
        String job = ALICE.submit("-a", LATER);
        Outcome held = done(ALICE, JobVerb.HOLD, "", job);
        ROOT.run("qhold", "-h", "o", job);
        assertThat(refusal(ALICE, held.undo().getFirst())).startsWith("It would stay held by its operator hold");
    }

    @Test
    void whatAUserMayNotDoFailsInGridEnginesWords() {
        String job = ALICE.submit("-h");
        ROOT.run("qhold", "-h", "o", job);
        assertThat(refusal(ALICE, JobVerb.RELEASE, "", job)).contains("must be operator");
        assertThat(Bed.states("-s", "hu")).isEmpty();
        assertThat(refusal(ALICE, JobVerb.SET_PRIORITY, "5", job)).contains("must be operator");
        assertThat(refusal(ALICE, JobVerb.SET_QUEUE, "nowhere", job)).contains("unknown queue");
        assertThat(refusal(BOB, JobVerb.CANCEL, "", job)).contains("bob");
        assertThat(Bed.states("-s", "ho")).containsOnlyKeys(job);
    }

    /** Jobs take seconds to start and to go, so all of them do that together. */
    @Test
    void startedJobsAreControlledByAManagerAndByTheirOwner() {
        String fixed = ALICE.submit("-r", "n");
        Map<Bed, String> arrays =
                managerAndOwner().collect(Collectors.toMap(user -> user, user -> ALICE.submit("-r", "y", "-t", "1-2")));
        Map<Bed, String> broken =
                managerAndOwner().collect(Collectors.toMap(user -> user, user -> ALICE.submit("-wd", "/nonexistent")));
        Bed.await(fixed, "r");
        // qmod exits with 0 when it refuses, so this one is read back for as long as any change is.
        CompletableFuture<String> refused =
                CompletableFuture.supplyAsync(() -> refusal(ALICE, JobVerb.REQUEUE, "", fixed));

        broken.forEach((user, job) -> {
            Bed.await(job, "Eqw");
            ALICE.run("qalter", "-wd", "/", job);
            done(user, JobVerb.RELEASE, "", job);
        });
        arrays.forEach(this::suspendResumeRequeueAndCancel);

        broken.values().forEach(job -> Bed.await(job, "r"));
        arrays.values()
                .forEach(array -> Bed.await(
                        "the task to go", () -> tasksOf(array).keySet().equals(Set.of(array + ".1"))));
        assertThat(refused.join()).contains("not restartable");
    }

    private void suspendResumeRequeueAndCancel(Bed user, String array) {
        String task = array + ".1";
        Bed.await(task, "r");
        Bed.await(array + ".2", "r");

        Outcome suspended = done(user, JobVerb.SUSPEND, "", task);
        assertThat(tasksOf(array)).isEqualTo(Map.of(task, "s", array + ".2", "r"));
        undo(user, suspended);
        assertThat(tasksOf(array).values()).containsOnly("r");
        assertThat(refusal(user, JobVerb.SET_LIMIT, "1h", task)).endsWith("a job that has started.");

        done(user, JobVerb.REQUEUE, "", task);
        assertThat(Bed.states().get(task)).contains("R");
        done(user, JobVerb.CANCEL, "", array + ".2");
    }

    private static Map<String, String> tasksOf(String array) {
        Map<String, String> states = new HashMap<>(Bed.states());
        states.keySet().removeIf(id -> !id.startsWith(array + "."));
        return states;
    }

    @ParameterizedTest
    @MethodSource("managerAndOwner")
    void alterationsKeepTheRestOfAJobAndAreUndone(Bed user) {
        String job = ALICE.submit(
                "-h", "-q", "all.q@n1", "-l", "mf=1.5g,arch=lx*|x", "-ac", "other=kept", "-soft", "-l", "h=n1");
        String bare = ALICE.submit("-h", "-t", "1-2");
        Outcome limited = done(user, JobVerb.SET_LIMIT, "90m", job, bare + ".1");
        assertThat(Bed.detail(job, "hard resource_list").split(","))
                .containsExactlyInAnyOrder("mem_free=1.5g", "arch=lx*|x", "h_rt=5400");
        assertThat(Bed.detail(job, "soft resource_list")).isEqualTo("hostname=n1");
        assertThat(Bed.detail(bare, "hard resource_list")).isEqualTo("h_rt=5400");
        undo(user, limited);
        assertThat(Bed.detail(job, "hard resource_list").split(","))
                .containsExactlyInAnyOrder("mem_free=1.5g", "arch=lx*|x");
        assertThat(Bed.detail(bare, "hard resource_list")).isNullOrEmpty();

        Outcome moved = done(user, JobVerb.SET_QUEUE, "short.q,all.q", job);
        assertThat(Bed.detail(job, "hard_queue_list")).isEqualTo("short.q,all.q");
        undo(user, moved);
        assertThat(Bed.detail(job, "hard_queue_list")).isEqualTo("all.q@n1");

        done(user, JobVerb.SET_PRIORITY, "-7", job);
        assertThat(Bed.detail(job, "priority")).isEqualTo("-7");

        String comment = "-u  \"a\" 'b' $(id) `id` <&> x=y; * \\";
        Outcome commented = done(user, JobVerb.SET_COMMENT, comment, job);
        assertThat(Bed.detail(job, "context").split(",")).containsExactlyInAnyOrder("other=kept", "Comment=" + comment);
        undo(user, commented);
        assertThat(Bed.detail(job, "context")).isEqualTo("other=kept");
    }

    private Outcome apply(Bed user, JobVerb verb, String typed, String... ids) {
        return apply(user, List.of(JobAction.of(verb, List.of(ids), typed)));
    }

    private Outcome done(Bed user, JobVerb verb, String typed, String... ids) {
        return allDone(apply(user, verb, typed, ids));
    }

    private String refusal(Bed user, JobVerb verb, String typed, String id) {
        return refusal(user, JobAction.of(verb, List.of(id), typed));
    }
}
