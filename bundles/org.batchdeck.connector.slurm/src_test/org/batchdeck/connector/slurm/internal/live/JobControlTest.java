package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.model.Part;
import org.junit.jupiter.api.Test;

class JobControlTest {
    private final ScriptedSlurm slurm = new ScriptedSlurm();

    @Test
    void everyVerbIsOfferedAndRunsPrivilegedWithNoFilterInherited() {
        listed("7", "7");
        for (JobVerb verb : EnumSet.complementOf(EnumSet.of(JobVerb.ADD_NODES, JobVerb.RELEASE_NODES))) {
            assertThat(new SlurmDriver().whyNot(verb.kind())).isEmpty();
            assertThat(plan(verb, "60", "7").steps()).singleElement().satisfies(step -> {
                assertThat(step.call().privileged()).isTrue();
                assertThat(step.call().cleared()).contains("SCANCEL_", "SCONTROL_", "SLURM_CLUSTERS");
            });
        }
        assertThat(new SlurmDriver().whyNot("job teleport")).isPresent();
    }

    @Test
    void manyJobsTakeAFewShortCommands() {
        List<String> ids = IntStream.range(10_000_000, 10_020_000)
                .mapToObj(Integer::toString)
                .toList();
        ids.forEach(id -> listed(id, id));

        Plan plan = plan(JobVerb.HOLD, "", ids.toArray(String[]::new));

        assertThat(commands(plan)).hasSize(4).allMatch(command -> command.length() < 60_000);
        assertThat(plan.steps().stream().flatMap(step -> step.items().stream()).toList())
                .isEqualTo(ids);
        assertThat(plan.warnings()).anyMatch(warning -> warning.contains("20,000 job records"));
    }

    @Test
    void anArraysWaitingTasksAreNamedTogetherAndAPartOfThemInSmallLots() {
        String[] tasks = IntStream.range(0, 50)
                .mapToObj(task -> "5_" + (task < 48 ? task : 2 * task))
                .toArray(String[]::new);
        Stream.of(tasks).forEach(task -> listed(task, "5"));

        assertThat(commands(plan(JobVerb.RELEASE, "", tasks))).containsExactly("scontrol release 5_[0-47,96,98]");
        assertThat(commands(plan(JobVerb.RELEASE, "", Arrays.copyOf(tasks, 41))))
                .containsExactly("scontrol release 5_[0-19],5_[20-39],5_40");
    }

    @Test
    void jobsThatAreReachedUnaskedAreNamed() {
        listed("5_1", "5");
        listed("5_2", "5");
        listed("11+0", "11");
        listed("11+1", "12");

        assertThat(plan(JobVerb.RUN_NEXT, "", "5_1").warnings().getFirst()).startsWith("This also reaches 5_2,");
        assertThat(plan(JobVerb.CANCEL, "", "11+0").warnings())
                .singleElement()
                .asString()
                .startsWith("This also reaches 11+1,");
        assertThat(plan(JobVerb.CANCEL, "", "11+1").warnings())
                .singleElement()
                .asString()
                .contains("whole_hetjob", "11+0");
        assertThat(plan(JobVerb.CANCEL, "", "11+1", "11+0", "5_1").warnings()).isEmpty();
        assertThat(commands(plan(JobVerb.CANCEL, "", "11+1", "11+0", "5_1"))).containsExactly("scancel 11 5_1");
        assertThat(commands(plan(JobVerb.RUN_NEXT, "", "11+1"))).containsExactly("scontrol top 12");
    }

    @Test
    void aLimitIsRoundedUpAndSaysSo() {
        listed("7", "7");

        Plan plan = plan(JobVerb.SET_LIMIT, "61", "7");

        assertThat(commands(plan)).containsExactly("scontrol update JobId=7 TimeLimit=2");
        assertThat(plan.warnings()).contains("Slurm rounds the limit up to 2 minutes.");
    }

    @Test
    void whatCannotArriveUnchangedIsRefusedByName() {
        listed("7", "7");
        listed("-u", "8");
        listed("9_[1-3]", "9");

        assertThatThrownBy(() -> plan(JobVerb.CANCEL, "", "-u")).hasMessageContaining("\"-u\"");
        assertThatThrownBy(() -> plan(JobVerb.HOLD, "", "9_[1-3]")).hasMessageContaining("single Slurm job");
        assertThatThrownBy(() -> plan(JobVerb.SET_PRIORITY, "-1", "7")).hasMessageContaining("priority -1");
        assertThatThrownBy(() -> plan(JobVerb.SET_PRIORITY, "4294967295", "7")).hasMessageContaining("priority");
        assertThatThrownBy(() -> plan(JobVerb.SET_LIMIT, "31536001", "7")).hasMessageContaining("365 days");
        assertThatThrownBy(() -> plan(JobVerb.SET_QOS, "High", "7")).hasMessageContaining("\"high\"");
        assertThatThrownBy(() -> plan(JobVerb.SET_COMMENT, "é".repeat(513), "7"))
                .hasMessageContaining("1,024 bytes");
        assertThatThrownBy(() -> plan(JobVerb.SET_COMMENT, "(null)", "7")).hasMessageContaining("(null)");
    }

    private void listed(String id, String record) {
        slurm.rows.add(Map.of("JobArrayID", id, "JobID", record, "State", "PENDING"));
    }

    private Plan plan(JobVerb verb, String argument, String... ids) {
        return slurm.session.plan(new JobAction(verb, List.of(ids), argument), slurm.session.read(Set.of(Part.JOBS)));
    }

    private static List<String> commands(Plan plan) {
        return plan.steps().stream()
                .map(step -> String.join(" ", step.call().arguments()))
                .toList();
    }
}
