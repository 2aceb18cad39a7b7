package org.batchdeck.simulator.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.policy.JobSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.junit.jupiter.api.Test;

class TrialPolicyTest {
    @Test
    void aSettingCountsOnlyWhereTheRestOfThePolicyUsesItAndTimesHaveBounds() {
        BiPredicate<String, String> counts = (base, edit) -> !effective(base).equals(effective(base + " " + edit));
        Map.of(
                        "priority=moab",
                        "cores-weight=2",
                        "priority=multifactor",
                        "multifactor-age=2",
                        "preempt-by=queue",
                        "preempt-mode=cancel",
                        "backfill=greedy",
                        "backfill-metric=pe",
                        "memory-violation=always",
                        "memory-violation-action=notify")
                .forEach(
                        (base, edit) -> assertThat(List.of(counts.test(base, edit), counts.test("defer-count=1", edit)))
                                .as(edit)
                                .containsExactly(true, false));
        assertThatThrownBy(() -> JobSettings.JOB_OVERRUN.normal("3651d", ZonedDateTime.now(ZoneOffset.UTC)))
                .hasMessageContaining("is not from");
    }

    private static Map<String, String> effective(String pairs) {
        return TrialPolicy.effective(new PolicyModel(
                Stream.of(pairs.split(" "))
                        .map(pair -> pair.split("="))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])),
                List.of()));
    }
}
