package org.batchdeck.connector.agent;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * One look at the machine where the scheduler's commands run.
 *
 * @param boot differs after each start of the machine
 * @param numbers by their names in {@code /proc}
 */
record HeadNode(Instant time, String name, String boot, Map<String, Double> numbers) {
    private static final String SCRIPT = """
            [ -r /proc/stat ] || exit 0
            echo "name $(uname -n)"
            echo "boot $(cat /proc/sys/kernel/random/boot_id)"
            echo "uptime $(cat /proc/uptime)"
            echo "load $(cat /proc/loadavg)"
            grep -hE '^(cpu |MemTotal:|MemAvailable:|pgpgin |pgpgout )' /proc/stat /proc/meminfo /proc/vmstat
            set -- /proc/[0-9]*
            echo "processes $#"
            """;

    private static final Duration LONGEST_AVERAGE = Duration.ofMinutes(15);
    private static final double KIB = 1024;
    /** Of the line {@code cpu}. Later columns count guests, whose time is in the first two already. */
    private static final List<String> TICKS =
            List.of("user", "nice", "system", "idle", "iowait", "irq", "softirq", "steal");

    /** Empty on a machine that has no {@code /proc}. */
    static Optional<HeadNode> read(Transport machine) {
        return parse(machine.text(ClusterFiles.script(SCRIPT)), Instant.now());
    }

    static Optional<HeadNode> parse(String text, Instant time) {
        Map<String, String> words = new HashMap<>();
        text.lines()
                .map(line -> line.strip().split(":?\\s+"))
                .filter(line -> line.length > 1)
                .forEach(line -> {
                    words.put(line[0], line[1]);
                    for (int at = 1; line[0].equals("cpu") && at < line.length && at <= TICKS.size(); at++) {
                        words.put(TICKS.get(at - 1), line[at]);
                    }
                });
        String name = words.remove("name");
        String boot = Objects.requireNonNullElse(words.remove("boot"), "");
        Map<String, Double> numbers = new HashMap<>();
        words.forEach((key, word) -> {
            if (word.matches("\\d+(\\.\\d+)?")) {
                numbers.put(key, Double.valueOf(word));
            }
        });
        return name == null ? Optional.empty() : Optional.of(new HeadNode(time, name, boot, numbers));
    }

    /** Rates are averages since the earlier look, and are unknown if their counters have started anew since. */
    Sample sample(@Nullable HeadNode earlier) {
        Map<String, Double> values = new HashMap<>(Map.of(
                "head",
                1.0,
                "load",
                sum("load"),
                "processes",
                sum("processes"),
                "memory-installed",
                sum("MemTotal") * KIB,
                "memory-available",
                sum("MemAvailable") * KIB,
                "memory-used",
                (sum("MemTotal") - sum("MemAvailable")) * KIB));
        if (earlier != null
                && earlier.name.equals(name)
                && earlier.boot.equals(boot)
                && earlier.time.plus(LONGEST_AVERAGE).isAfter(time)) {
            double busy = rise(earlier, "user", "nice", "system", "irq", "softirq", "steal");
            values.put("cpu-utilization", busy / (busy + rise(earlier, "idle", "iowait")));
            values.put("io", rise(earlier, "pgpgin", "pgpgout") * KIB / rise(earlier, "uptime"));
        }
        values.values().removeIf(value -> !Double.isFinite(value));
        return new Sample(Scope.HOST, name, values);
    }

    private double rise(HeadNode earlier, String... keys) {
        double rise = sum(keys) - earlier.sum(keys);
        return rise < 0 ? Double.NaN : rise;
    }

    private double sum(String... keys) {
        return Stream.of(keys)
                .mapToDouble(key -> numbers.getOrDefault(key, Double.NaN))
                .sum();
    }
}
