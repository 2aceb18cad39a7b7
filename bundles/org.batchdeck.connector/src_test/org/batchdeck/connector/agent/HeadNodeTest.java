package org.batchdeck.connector.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.transport.LocalTransport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class HeadNodeTest {
    private static final Instant NOON = Instant.parse("2026-03-10T12:00:00Z");

    private final HeadNode first = look("a", 0, "100 0 50 800 50 0 0 0 70 0", 1000);

    @Test
    void ratesAreAveragesSinceTheLookBefore() {
        Sample sample = look("a", 60, "120 0 55 870 55 0 0 0 90 0", 1600).sample(first);

        assertThat(sample.subject()).isEqualTo("head1");
        assertThat(sample.values())
                .isEqualTo(Map.of(
                        "head", 1.0,
                        "load", 0.52,
                        "processes", 211.0,
                        "memory-installed", 8_192_000.0,
                        "memory-available", 6_144_000.0,
                        "memory-used", 2_048_000.0,
                        "cpu-utilization", 0.25,
                        "io", 10_240.0));
    }

    @Test
    void countersThatStartedAnewGiveNoRate() {
        for (HeadNode later : List.of(
                look("b", 60, "900 0 90 900 90 0 0 0 0 0", 9000),
                look("a", 60, "9 0 9 900 90 0 0 0 0 0", 9),
                look("a", 3600, "900 0 90 900 90 0 0 0 0 0", 9000),
                first)) {
            assertThat(later.sample(first).values()).containsKey("load").doesNotContainKeys("io", "cpu-utilization");
        }
    }

    @Test
    void whatTheMachineDoesNotTellIsLeftOut() {
        assertThat(HeadNode.parse("", NOON)).isEmpty();
        assertThat(HeadNode.parse("name old\nload \nMemTotal: 1 kB\n", NOON)
                        .orElseThrow()
                        .sample(null)
                        .values())
                .containsOnlyKeys("head", "memory-installed");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void thisMachineCanBeRead() {
        Map<String, Double> values = HeadNode.read(new LocalTransport(null))
                .orElseThrow()
                .sample(null)
                .values();

        assertThat(values.get("memory-used")).isPositive().isLessThan(values.get("memory-installed"));
        assertThat(values.get("processes")).isGreaterThan(1);
    }

    private static HeadNode look(String boot, int seconds, String ticks, int paged) {
        String text = String.join(
                "\n",
                "name head1",
                "boot " + boot,
                "uptime " + (500 + seconds) + ".25 900.00",
                "load 0.52 0.40 0.30 2/800 4711",
                "cpu  " + ticks,
                "MemTotal:        8000 kB",
                "MemAvailable:    6000 kB",
                "pgpgin " + paged,
                "pgpgout 7",
                "processes 211");
        return HeadNode.parse(text, NOON.plusSeconds(seconds)).orElseThrow();
    }
}
