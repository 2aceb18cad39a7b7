package org.batchdeck.diagnostics.internal.notify;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.diagnostics.internal.alert.Alert;
import org.batchdeck.diagnostics.internal.alert.Wording;
import org.junit.jupiter.api.Test;

class ChannelTest {
    private Instant now = Instant.parse("2026-03-02T10:00:00Z");
    private Channel channel = Channel.opened(now);
    private final List<Digest> arrived = new ArrayList<>();
    private final Map<String, Alert> alerts = new TreeMap<>();
    private boolean broken;
    private int tries;

    @Test
    void eachSeriousAlertAndRecoveryArrivesOnceThroughFailures() {
        put("mild", Finding.Severity.WARNING, false, false);
        put("quiet", Finding.Severity.CRITICAL, false, true);
        put("a", Finding.Severity.SERIOUS, false, false);
        rounds(3);
        assertThat(events()).containsExactly("a rose");
        assertThat(arrived.getFirst().title()).isEqualTo("[alpha] SERIOUS: a is down.");

        broken = true;
        put("a", Finding.Severity.SERIOUS, true, false);
        put("brief", Finding.Severity.SERIOUS, true, false);
        rounds(120);
        assertThat(tries).as("in an hour").isBetween(8, 16);
        broken = false;
        put("mild", Finding.Severity.SERIOUS, false, false);
        put("quiet", Finding.Severity.CRITICAL, true, true);
        rounds(120);
        assertThat(arrived).hasSize(2);
        assertThat(events())
                .containsExactlyInAnyOrder("a rose", "a recovered", "brief rose", "brief recovered", "mild rose");
        assertThat(channel.told()).containsExactly("mild-rose");
    }

    @Test
    void aStormIsAFewMessagesThatLoseNothing() {
        for (int alert = 0; alert < 200; alert++) {
            put("n" + alert, Finding.Severity.CRITICAL, false, false);
            rounds(alert % 10 == 9 ? 1 : 0);
        }
        rounds(20);
        assertThat(arrived).hasSize(6);
        assertThat(events()).hasSize(200).doesNotHaveDuplicates();
        assertThat(arrived.getLast().text()).endsWith("100 more, which Alert History lists.");
    }

    private List<String> events() {
        return arrived.stream()
                .flatMap(one -> one.alerts().stream())
                .map(item -> item.alert() + " " + item.event())
                .toList();
    }

    private void put(String id, Finding.Severity severity, boolean cleared, boolean silenced) {
        alerts.put(
                id,
                new Alert(
                        id,
                        "node-down",
                        "Node down",
                        Rule.Category.HOST,
                        id,
                        severity,
                        severity,
                        new Wording(id + " is down.", "", "", null, null),
                        List.of(id),
                        now,
                        now,
                        cleared ? now : null,
                        cleared ? Alert.Ending.RECOVERED : null,
                        null,
                        silenced ? now.plusSeconds(99_999) : null));
    }

    private void rounds(int count) {
        for (int round = 0; round < count; round++) {
            now = now.plusSeconds(30);
            List<Alert> seen = alerts.values().stream()
                    .filter(one -> one.cleared() == null || !one.cleared().isBefore(channel.from()))
                    .toList();
            Channel after = channel.tell(seen, Finding.Severity.SERIOUS, "", now, news -> {
                tries++;
                if (broken) {
                    throw Fault.failed("It is down.");
                }
                arrived.add(Digest.of("alpha", news));
            });
            channel = JsonFile.fromText(JsonFile.textOf(after), Channel.class);
        }
    }
}
