package org.batchdeck.policies.internal.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.trial.TrialSetting;
import org.junit.jupiter.api.Test;

class ExperimentTest {
    private static final Property OWN = Property.of("WEIGHT_AGE", "Priority", "Age", ValueForm.WHOLE, "");
    private static final Property SHARES = Property.of("SHARES", "Tree", "Shares", ValueForm.WHOLE, "");

    private final Keys keys = new Keys(
            List.of(schema(PolicyKind.POLICY, OWN), schema(new PolicyKind("leaf"), SHARES)),
            ZonedDateTime.now(ZoneOffset.UTC));

    @Test
    void keysGoToTheTrialTheSchedulerOrTheSimulatorAndNoneHidesAnother() {
        Keys.Values values =
                keys.read(Map.of("load", "1.50", "Weight_Age", "7", "backfill", "none", "leaf/a/b/shares", "3"));
        assertThat(values.trial().text(TrialSetting.LOAD)).contains("1.5");
        assertThat(values.model()).isEqualTo(Map.of("backfill", "none"));
        assertThat(values.edit(new Policy(Map.of("other", "1"), Map.of("leaf", List.of(new Entity("a/b", Map.of()))))))
                .isEqualTo(new Policy(
                        Map.of("other", "1", "weight-age", "7"),
                        Map.of("leaf", List.of(new Entity("a/b", Map.of("shares", "3"))))));
        assertThat(keys.all()).hasSize(TrialSetting.values().length + 1 + PolicyModel.SETTINGS.size());
        assertThatThrownBy(() -> keys.read(Map.of("backfil", "none")))
                .hasMessageContaining("no setting \"backfil\" (like it: backfill,");
        Map<String, String> awkward = Map.of("a", "x=1;y", "b", "", "c", "z;");
        assertThat(TrialOrder.pairs(TrialOrder.text(awkward))).isEqualTo(awkward);
    }

    @Test
    void aSweepTakesListsAndRangesInTheSettingsOwnUnits() {
        assertThat(values("load", "0.8..1.2:0.2")).containsExactly("0.8", "1", "1.2");
        assertThat(values("weight-age", "0..1000")).containsExactly("0", "250", "500", "750", "1000");
        assertThat(values("backfill-window", "1h..3h:1h")).containsExactly("1h", "2h", "3h");
        assertThat(values("preemptor-qos", "a,b|c")).containsExactly("a,b", "c");
        assertThat(Sweep.combinations(Map.of("load", "1,2", "backfill", "none,greedy,best-fit"), keys))
                .hasSize(6)
                .doesNotHaveDuplicates();
        assertThatThrownBy(() -> values("weight-age", "0..999999999999:1")).hasMessageContaining("at most 256 runs");
        assertThatThrownBy(() -> values("weight-age", "5..1")).hasMessageContaining("must rise");
    }

    @Test
    void theBestTradeOffsAreThoseThatNoOtherBeatsInEveryGoal() {
        List<Yardstick> goals = Yardstick.ALL.stream()
                .filter(it -> Set.of("wait-mean", "utilization").contains(it.id()))
                .toList();
        List<Scores> runs = List.of(scores(10, 0.5, 0), scores(20, 0.9, 0), scores(20, 0.8, 0), scores(1, 1, 3));
        assertThat(runs).map(run -> Sweep.isBest(run, runs, goals)).containsExactly(true, true, false, false);
    }

    @Test
    void aResultIsMadeOnceUnlessThatFailedOrItWasPushedOut() {
        Memo<String, Integer> memo = new Memo<>(2);
        AtomicInteger made = new AtomicInteger();
        assertThatThrownBy(() -> memo.get("a", () -> {
                    throw Fault.failed("No.");
                }))
                .hasMessage("No.");
        assertThat(Stream.of("a", "a", "b", "a", "c", "a", "b").map(key -> memo.get(key, made::incrementAndGet)))
                .containsExactly(1, 1, 2, 1, 3, 1, 4);
    }

    @Test
    void aScenarioSurvivesItsLinkAndASweepIsJudgedByAnyTwoFigures() {
        Scenario scenario = new Scenario(
                new Scenario.Source("-7d", "", "/logs/a;b=c", true),
                Instant.EPOCH,
                Map.of("load", "2", "leaf/a/shares", "", "x", "1;2"));
        assertThat(scenario.link().filter()).startsWith("@");
        assertThat(Scenario.parse(scenario.link().filter())).isEqualTo(scenario);

        Table runs = Table.of(
                List.<Field<Sweep.Row>>of(Field.of("best", "Best", Unit.FLAG, Sweep.Row::best)),
                List.of(
                        new Sweep.Row(0, Map.of(), scores(10, 0.5, 0), false),
                        new Sweep.Row(1, Map.of("x", "3"), scores(20, 0.9, 0), false)));
        Function<String, Column> goal = id -> Words.choose("goal", id, Tradeoffs.goals(), Column::id);
        Table both = new Tradeoffs(scenario, runs).between(goal.apply("wait-mean"), goal.apply("utilization"));
        Table one = new Tradeoffs(scenario, runs).between(goal.apply("utilization"), goal.apply("utilization"));
        assertThat(Arrays.asList(both.value(0, 0), both.value(1, 0), one.value(0, 0), one.value(1, 0)))
                .containsExactly(true, true, false, true);
        assertThat(((Tradeoffs.Run) both.source(0)).scenario().typed()).containsOnlyKeys("load");
        assertThat(((Tradeoffs.Run) both.source(1)).scenario().typed())
                .containsEntry("x", "3")
                .hasSize(3);
    }

    private List<String> values(String key, String text) {
        return Sweep.combinations(Map.of(key, text), keys).stream()
                .map(point -> point.get(key))
                .toList();
    }

    private static Scores scores(double wait, double utilization, long unserved) {
        return new Scores(
                Map.of("wait-mean", wait, "utilization", utilization, Yardstick.UNSERVED, unserved), List.of());
    }

    private static Schema schema(PolicyKind kind, Setting setting) {
        return new Schema(kind, kind.id(), List.of(setting), Set.of(), Map.of(), Map.of());
    }
}
