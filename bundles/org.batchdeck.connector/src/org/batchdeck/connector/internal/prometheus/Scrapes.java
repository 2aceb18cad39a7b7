package org.batchdeck.connector.internal.prometheus;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.usage.NodeNames;

/** The latest values of some queries, by node. */
final class Scrapes {
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?([eE][+-]?\\d+)?");

    private final Map<String, Map<Query, List<Value>>> byHost = new TreeMap<>();
    private final NodeNames names;
    private Instant asked = Instant.EPOCH;

    /** @param job empty where it is of no job, as is {@code gpu} of no GPU */
    private record Value(String job, String gpu, double number) {}

    /** What is negative or no number is unknown. */
    Scrapes(JsonNode result) {
        for (JsonNode series : result) {
            JsonNode labels = series.path("metric");
            String host = labels.path("instance").asText().replaceFirst(":\\d+$", "");
            String number = series.path("value").path(1).asText();
            if (!host.isEmpty()
                    && labels.has(Server.TAG)
                    && NUMBER.matcher(number).matches()) {
                asked = moment(series.path("value").path(0).asDouble());
                byHost.computeIfAbsent(host, key -> new EnumMap<>(Query.class))
                        .computeIfAbsent(Query.valueOf(labels.path(Server.TAG).asText()), key -> new ArrayList<>())
                        .add(new Value(
                                labels.path(labels.has("jobid") ? "jobid" : "hpc_job")
                                        .asText(),
                                labels.path("gpu").asText(),
                                Double.parseDouble(number)));
            }
        }
        names = new NodeNames(byHost.keySet());
    }

    /** By the server's clock. */
    Instant asked() {
        return asked;
    }

    Set<String> hosts() {
        return byHost.keySet();
    }

    /** What the server calls a node. */
    Optional<String> hostOf(String node) {
        return names.match(node);
    }

    /** When an exporter was last scraped; empty if it is down. */
    Optional<Instant> time(String host, Query.Exporter exporter) {
        return values(host, exporter.time()).map(value -> moment(value.number)).max(Comparator.naturalOrder());
    }

    boolean has(String host, Query query) {
        return values(host, query).findAny().isPresent();
    }

    /** Whether any of a node's values names its job. */
    boolean namesJobs(String host, Query query) {
        return values(host, query).anyMatch(value -> !value.job.isEmpty());
    }

    /** A GPU that several jobs share is listed for each, and counts once. */
    OptionalDouble ofNode(String host, Query query) {
        Set<String> gpus = new HashSet<>();
        return together(query, values(host, query).filter(value -> value.gpu.isEmpty() || gpus.add(value.gpu)));
    }

    OptionalDouble ofJob(String host, Query query, String job) {
        return together(query, values(host, query).filter(value -> value.job.equals(job)));
    }

    private static OptionalDouble together(Query query, Stream<Value> values) {
        return query == Query.GPU_USE
                ? values.mapToDouble(Value::number).average()
                : values.mapToDouble(Value::number).reduce(Double::sum);
    }

    private Stream<Value> values(String host, Query query) {
        return byHost.getOrDefault(host, Map.of()).getOrDefault(query, List.of()).stream();
    }

    private static Instant moment(double epochSeconds) {
        return Instant.ofEpochMilli(Math.round(epochSeconds * 1000));
    }
}
