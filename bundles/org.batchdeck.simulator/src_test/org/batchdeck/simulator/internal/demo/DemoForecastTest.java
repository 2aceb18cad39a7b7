package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.simulator.trial.Outlook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoForecastTest {
    @Test
    void startsAgreeWithThePromisesAndBoundWhatThenHappens(@TempDir Path home) {
        Visitor visitor = new Visitor(home);
        String first = visitor.submit("cores=1 duration=1h");
        String second = visitor.submit("cores=1 duration=1h after=" + first);
        String held = visitor.submit("cores=1 duration=1h hold=yes");
        String stuck = visitor.submit("cores=1 duration=1h after=" + held);
        Snapshot snapshot = visitor.session().read(Outlook.PARTS);
        PolicyModel policy = new PolicyModel(snapshot.get(Part.POLICY).settings(), List.of());
        Map<String, Outlook.Start> starts =
                Outlook.of(snapshot, policy, ZoneOffset.ofHours(1), job -> true).starts().stream()
                        .collect(Collectors.toMap(one -> one.job().id(), one -> one));
        assertThat(starts.get(held).time()).isNull();
        assertThat(starts.get(held).basis()).startsWith("It is held");
        assertThat(starts.get(stuck).time()).isNull();
        assertThat(starts.get(stuck).basis()).endsWith("It follows job " + held + ".");
        Instant before = starts.containsKey(first) ? starts.get(first).time() : Visitor.START;
        assertThat(starts.get(second).time()).isAfterOrEqualTo(before.plusSeconds(3600));
        assertThat(Outlook.of(
                                snapshot,
                                policy,
                                ZoneOffset.ofHours(1),
                                job -> job.id().equals(second))
                        .starts())
                .containsExactly(starts.get(second));

        Map<String, Instant> real = new HashMap<>();
        visitor.after(Duration.ofDays(3)).history(Visitor.START).stream()
                .filter(one -> one.times().start() != null)
                .forEach(one -> real.putIfAbsent(one.id(), one.times().start()));
        List<Outlook.Start> known = starts.values().stream()
                .filter(one -> one.time() != null && real.containsKey(one.job().id()))
                .toList();
        long kept = known.stream()
                .filter(one -> !real.get(one.job().id()).isAfter(one.time().plusSeconds(600)))
                .count();
        assertThat(starts.values().stream().filter(one -> one.job().standing().expectedStart() != null))
                .isNotEmpty()
                .allSatisfy(one ->
                        assertThat(one.time()).isEqualTo(one.job().standing().expectedStart()));
        assertThat(known.size()).isGreaterThan(starts.size() / 2);
        // Jobs end before their limits, so most start sooner.
        assertThat(kept).isGreaterThan(known.size() * 9L / 10);
    }
}
