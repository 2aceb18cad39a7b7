package org.batchdeck.connector.slurm.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.config.ConfigFile;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.setting.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyKeysTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2027-01-01T00:00Z");
    private static final Map<String, String> LIVE =
            Map.of("SelectType", "select/cons_tres", "TaskPlugin", "task/cgroup", "ConstrainRAMSpace", "yes");

    @Test
    void anEditKeepsCommentsAndTheOtherOptionsOfItsLine() {
        SlurmConf conf = conf("""
            schedulerparameters=defer_batch,BF_WINDOW=60,bf_continue,bf_max_job_user=5 # tuned
            PriorityFlags=NO_NORMAL_ALL,MAX_TRES_GRES
            PriorityWeightTRES=cpu=5,Mem=0.25G
            PreemptMode=gang
            """);
        edit(
                conf,
                "bf-window=2h;bf-continue=no;defer=yes;no-normal=qos;priority-weight-tres-cpu=-7;preempt-mode=suspend;cr-lln=yes");
        assertThat(conf.whole().text()).isEqualTo("""
            schedulerparameters=defer_batch,bf_window=120,bf_max_job_user=5,defer # tuned
            PriorityFlags=NO_NORMAL_QOS,MAX_TRES_GRES
            PriorityWeightTRES=CPU=-7,Mem=0.25G
            PreemptMode=gang,SUSPEND
            SelectTypeParameters=CR_Core_Memory,CR_LLN
            """);
        assertThat(PolicyKeys.values(conf::global))
                .containsEntry("other-scheduler-parameters", "defer_batch")
                .containsEntry("other-priority-weight-tres", "Mem=0.25G");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "preempt-type=qos | both a type and a mode",
                "preempt-mode=cancel | both a type and a mode",
                "preempt-type=qos;preempt-mode=suspend | needs gang",
                "within=yes | needs a type",
                "priority-weight-tres-gpu=5 | not in AccountingStorageTRES",
                "other-priority-weight-tres=Billing | not a resource with its weight",
                "consumable-resources=memory | allocates by core",
                "over-memory-kill=yes | task/cgroup",
                "other-scheduler-parameters=max_job_bf=3 | bf_max_job_test"
            })
    void whatWouldStopADaemonIsFound(String values, String why) {
        SlurmConf conf = conf("ClusterName=c\n");
        assertThat(edit(conf, "bf-window=1h").hazard(conf)).isEmpty();
        assertThat(edit(conf, values).hazard(conf).orElseThrow()).contains(why);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bf-window=31d | to 30d",
                "scheduler-time-slice=2s | from 5s",
                "priority-weight-age=5000000000 | is not from 0",
                "over-time-limit=10 | needs a unit",
                "other-scheduler-parameters=bf_window=5 | of its own",
                "other-scheduler-parameters=a#b | neither a name",
                "other-scheduler-parameters=bf_interval=-1;backfill-interval=5s | Take bf_interval=-1 out"
            })
    void aValueThatSlurmCannotTakeIsRefused(String values, String why) {
        assertThatThrownBy(() -> edit(conf("ClusterName=c\n"), values))
                .isInstanceOf(Fault.class)
                .hasMessageContaining(why);
    }

    @Test
    void stoppingTheDecayIsUndoneToTheHalfLifeThatThereWas() {
        SlurmConf conf = conf("PriorityDecayHalfLife=14-00:00:00\n");
        PolicyEdit edit = edit(conf, "usage-never-decays=yes");
        assertThat(conf.whole().text()).isEqualTo("PriorityDecayHalfLife=0\nPriorityUsageResetPeriod=NONE\n");
        assertThat(((EditAction) edit.action().undoing(edit.plain().before()).getFirst()).values())
                .containsEntry("priority-decay-half-life", "1209600");
        edit(conf, "priority-decay-half-life=14d");
        assertThat(conf.edits()).isEmpty();
    }

    @Test
    void theModelHasWhatTheSimulatorKnowsAndNamesTheRest() {
        Policy policy = Policies.shown(Map.of(
                "PriorityType",
                "priority/multifactor",
                "PriorityWeightFairShare",
                "900",
                "PriorityDecayHalfLife",
                "00:00:00",
                "PriorityFlags",
                "DEPTH_OBLIVIOUS,NO_FAIR_TREE",
                "PriorityUsageResetPeriod",
                "MONTHLY",
                "SchedulerType",
                "sched/backfill",
                "SchedulerParameters",
                "bf_max_job_test=40,bf_max_job_user=3,bf_hetjob_immediate",
                "SelectTypeParameters",
                "CR_CORE,CR_LLN",
                "PreemptType",
                "preempt/partition_prio",
                "PreemptMode",
                "CANCEL"));
        PolicyModel model = Translation.of(policy);
        assertThat(model.values())
                .containsAllEntriesOf(Map.of(
                        "priority",
                        "multifactor",
                        "multifactor-fair-share",
                        "900",
                        "fair-share-never-fades",
                        "yes",
                        "fair-share-algorithm",
                        "classic",
                        "reservation-depth",
                        "40",
                        "node-allocation",
                        "most-free",
                        "preempt-by",
                        "queue",
                        "preempt-mode",
                        "cancel"));
        assertThat(model.values())
                .containsAllEntriesOf(
                        Map.of("reserve-whole-nodes", "yes", "backfill-resolution", "60", "scheduling-interval", "3"));
        assertThat(model.unmodelled())
                .containsExactlyInAnyOrder(
                        "PriorityFlags=DEPTH_OBLIVIOUS",
                        "PriorityUsageResetPeriod=MONTHLY",
                        "SelectTypeParameters=CR_Core",
                        "SchedulerParameters=bf_max_job_user=3",
                        "SchedulerParameters=bf_hetjob_immediate");
        assertThat(Translation.of(policy.with(Map.of("priority-type", "basic", "scheduler-type", "builtin")))
                        .values())
                .containsEntry("backfill", "none")
                .doesNotContainKeys("priority", "multifactor-fair-share");
        assertThat(Stream.concat(PolicyKeys.ALL.stream(), PolicyKeys.SCHEMA.lacking().keySet().stream())
                        .map(Setting::id))
                .doesNotHaveDuplicates();
    }

    private static SlurmConf conf(String text) {
        return new SlurmConf(
                new ConfigFile("/etc/slurm.conf", text, StandardCharsets.UTF_8), (name, cluster) -> List.of());
    }

    private static PolicyEdit edit(SlurmConf conf, String typed) {
        Map<String, String> values = Stream.of(typed.split(";"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(
                        pair -> pair[0],
                        pair -> PolicyKeys.SCHEMA.setting(pair[0]).orElseThrow().normal(pair[1], NOW)));
        PolicyEdit edit = PolicyEdit.of(
                new Site(null, LIVE, false, List::of, List::of, null),
                new EditAction(PolicyKeys.SCHEMA, EditAction.Verb.MODIFY, List.of("policy"), values),
                Snapshot.EMPTY.with(
                        Part.POLICY, Reading.of(new Policy(PolicyKeys.values(conf::global), Map.of()), Instant.EPOCH)));
        edit.commands();
        edit.file(conf);
        return edit;
    }
}
