package org.batchdeck.connector.internal.cockpit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.batchdeck.connector.log.BadValue;

/**
 * One metric of a job, in a gauge's unit.
 *
 * @param step the seconds that each value stands for, from the job's start on
 * @param byHost NaN is unknown
 */
record Curve(int step, Map<String, double[]> byHost) {
    /** The coarsest first. An archive of a small job also has the finer ones. */
    private static final List<String> SCOPES =
            List.of("node", "socket", "memoryDomain", "core", "hwthread", "accelerator");

    private static final Pattern BYTES = Pattern.compile("(?:([kKMGTP])(i?))?(?:B|[Bb]ytes?)(?:/s)?");

    /** How a metric's values become a gauge's. */
    enum Kind {
        BYTES,
        LOAD,
        PERCENT
    }

    /** The series of one host are added up, or averaged if they are percentages. Empty if it has none. */
    static Optional<Curve> of(JsonNode metric, Kind kind) {
        JsonNode scoped = SCOPES.stream()
                .map(metric::path)
                .filter(one -> !one.path("series").isEmpty())
                .findFirst()
                .orElse(null);
        if (scoped == null) {
            return Optional.empty();
        }
        int step = scoped.path("timestep").asInt();
        if (step <= 0) {
            throw BadValue.not("a number of seconds", scoped.path("timestep").asText())
                    .in("timestep");
        }
        double factor = switch (kind) {
            case BYTES -> bytesOf(scoped.path("unit"));
            case LOAD -> 1;
            case PERCENT -> 0.01;
        };
        Map<String, List<JsonNode>> series = new LinkedHashMap<>();
        scoped.path("series")
                .forEach(one -> series.computeIfAbsent(one.path("hostname").asText(), host -> new ArrayList<>())
                        .add(one.path("data")));
        Map<String, double[]> byHost = new LinkedHashMap<>();
        series.forEach((host, parts) -> {
            double[] values =
                    new double[parts.stream().mapToInt(JsonNode::size).max().orElse(0)];
            for (JsonNode part : parts) {
                for (int at = 0; at < values.length; at++) {
                    double value = part.path(at).asDouble(Double.NaN);
                    values[at] += value >= 0
                                    && Double.isFinite(value)
                                    && !part.path(at).isNull()
                            ? value * factor / (kind == Kind.PERCENT ? parts.size() : 1)
                            : Double.NaN;
                }
            }
            byHost.put(host, values);
        });
        return Optional.of(new Curve(step, byHost));
    }

    /** The sum of both, at this one's steps. */
    Curve plus(Curve other) {
        Map<String, double[]> sums = new LinkedHashMap<>();
        byHost.forEach((host, values) -> sums.put(
                host,
                IntStream.range(0, values.length)
                        .mapToDouble(at -> values[at] + other.at(host, (int) ((long) at * step / other.step)))
                        .toArray()));
        return new Curve(step, sums);
    }

    Curve times(ToDoubleFunction<String> ofHost) {
        Map<String, double[]> products = new LinkedHashMap<>();
        byHost.forEach((host, values) -> products.put(
                host,
                DoubleStream.of(values)
                        .map(value -> value * ofHost.applyAsDouble(host))
                        .toArray()));
        return new Curve(step, products);
    }

    double at(String host, int index) {
        double[] values = byHost.get(host);
        return values == null || index < 0 || index >= values.length ? Double.NaN : values[index];
    }

    int length() {
        return byHost.values().stream().mapToInt(values -> values.length).max().orElse(0);
    }

    /** Old archives write the unit as one text. */
    private static double bytesOf(JsonNode unit) {
        String text = unit.isTextual()
                ? unit.asText()
                : unit.path("prefix").asText("") + unit.path("base").asText("");
        Matcher known = BYTES.matcher(text);
        if (!known.matches()) {
            throw BadValue.not("a unit of bytes", text);
        }
        return known.group(1) == null
                ? 1
                : Math.pow(
                        known.group(2).isEmpty() ? 1000 : 1024,
                        1 + "KMGTP".indexOf(known.group(1).toUpperCase(Locale.ROOT)));
    }
}
