package org.batchdeck.connector.internal.cockpit;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.internal.cockpit.Curve.Kind;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;

/** Makes samples of a {@code data.json}. */
final class Data {
    private static final List<String> NETWORKS = List.of(
            "ib_recv",
            "ib_xmit",
            "net_bytes_in",
            "net_bytes_out",
            "ic_read_bw",
            "ic_write_bw",
            "eth_read_bw",
            "eth_write_bw");
    private static final List<String> GPU_USE = List.of("acc_utilization", "acc_used", "nv_util");
    private static final List<String> GPU_MEMORY = List.of("acc_mem_used", "nv_fb_mem_used");
    private static final Set<String> READ = Stream.of(
                    List.of("cpu_user", "cpu_system", "cpu_load", "mem_used", "file_bw", "filesystems", "net_bw"),
                    NETWORKS,
                    GPU_USE,
                    GPU_MEMORY)
            .flatMap(List::stream)
            .collect(Collectors.toUnmodifiableSet());

    /** Nodes miss single values often, and a large job would hardly ever have a sum. */
    private static final int STEPS_HELD = 2;

    private final Meta meta;
    private final Consumer<String> note;
    private final Map<String, JsonNode> metrics = new HashMap<>();
    private final Map<Group, Map<JobGauge, Curve>> groups = new LinkedHashMap<>();

    /** Gauges that share their samples. */
    private record Group(int step, String label) {}

    /** @throws BadValue when it is no object */
    Data(JsonParser json, Meta meta, Consumer<String> note) throws IOException {
        this.meta = meta;
        this.note = note;
        if (json.nextToken() != JsonToken.START_OBJECT) {
            throw new BadValue("it is not a JSON object");
        }
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            if (READ.contains(name)) {
                metrics.put(name, json.readValueAsTree());
            } else {
                json.skipChildren();
            }
        }
        String ofNodes = meta.exclusive() ? "" : JobSample.Origin.NODES;
        Optional<Curve> user = curves(List.of("cpu_user"), Kind.PERCENT)
                .findFirst()
                .filter(curve -> !meta.threads().isEmpty() && !meta.threads().containsValue(0));
        if (user.isPresent()) {
            Optional<Curve> system = curves(List.of("cpu_system"), Kind.PERCENT).findFirst();
            put(
                    JobGauge.CPU,
                    system.isPresent() ? "" : "user time only",
                    user.map(own -> system.map(own::plus)
                            .orElse(own)
                            .times(host -> meta.threads().containsKey(host)
                                    ? meta.threads().get(host)
                                    : Double.NaN)));
        } else {
            put(
                    JobGauge.CPU,
                    (ofNodes + " load average").strip(),
                    curves(List.of("cpu_load"), Kind.LOAD).findFirst());
        }
        put(JobGauge.MEMORY, ofNodes, curves(List.of("mem_used"), Kind.BYTES).findFirst());
        put(JobGauge.READS, ofNodes, ofFileSystems("read_bw"));
        put(JobGauge.WRITES, ofNodes, ofFileSystems("write_bw"));
        put(JobGauge.IO, ofNodes, curves(List.of("file_bw"), Kind.BYTES).findFirst());
        put(
                JobGauge.NETWORK,
                JobSample.Origin.NODES,
                curves(List.of("net_bw"), Kind.BYTES)
                        .findFirst()
                        .or(() -> curves(NETWORKS, Kind.BYTES).reduce(Curve::plus)));
        put(JobGauge.GPU_USE, "", curves(GPU_USE, Kind.PERCENT).findFirst());
        put(JobGauge.GPU_MEMORY, "", curves(GPU_MEMORY, Kind.BYTES).findFirst());
    }

    /** Those of the whole job, and of its nodes if it has several. */
    void samples(Consumer<JobSample> taker) {
        groups.forEach((group, curves) -> {
            Set<String> hosts = new LinkedHashSet<>(meta.threads().keySet());
            curves.values().forEach(curve -> hosts.addAll(curve.byHost().keySet()));
            hosts.remove(JobSample.WHOLE);
            long steps = Math.min(
                    curves.values().stream().mapToInt(Curve::length).max().orElse(0),
                    Math.ceilDiv(Duration.between(meta.start(), meta.end()).toSeconds(), group.step));
            for (int at = 0; at < steps; at++) {
                int index = at;
                List<JobSample> measured = hosts.stream()
                        .map(host -> sample(group, curves, host, index, 0))
                        .filter(one -> !one.values().isEmpty())
                        .toList();
                if (hosts.size() > 1) {
                    measured.forEach(taker);
                }
                if (!measured.isEmpty()) {
                    JobSample whole = JobSample.whole(hosts.stream()
                            .map(host -> sample(group, curves, host, index, hosts.size() > 1 ? STEPS_HELD : 0))
                            .toList());
                    if (!whole.values().isEmpty()) {
                        taker.accept(whole);
                    }
                }
            }
        });
    }

    /** @param held how many steps back a value is looked for */
    private JobSample sample(Group group, Map<JobGauge, Curve> curves, String host, int index, int held) {
        Map<JobGauge, Double> values = new EnumMap<>(JobGauge.class);
        curves.forEach((gauge, curve) -> {
            for (int back = held; back >= 0; back--) {
                if (!Double.isNaN(curve.at(host, index - back))) {
                    values.put(gauge, curve.at(host, index - back));
                }
            }
        });
        Instant from = meta.start().plusSeconds((long) index * group.step);
        long seconds = Math.min(group.step, Duration.between(from, meta.end()).toSeconds());
        return new JobSample(
                meta.attempt().id(),
                meta.start(),
                host,
                from.plusSeconds(seconds),
                (double) seconds,
                new JobSample.Origin("ClusterCockpit", group.label),
                values);
    }

    private void put(JobGauge gauge, String label, Optional<Curve> curve) {
        curve.ifPresent(
                found -> groups.computeIfAbsent(new Group(found.step(), label), key -> new EnumMap<>(JobGauge.class))
                        .put(gauge, found));
    }

    private Optional<Curve> ofFileSystems(String name) {
        return Stream.ofNullable(metrics.get("filesystems"))
                .flatMap(JsonNode::valueStream)
                .flatMap(system -> curve(name, system.path(name), Kind.BYTES).stream())
                .reduce(Curve::plus);
    }

    private Stream<Curve> curves(List<String> names, Kind kind) {
        return names.stream()
                .flatMap(name ->
                        Optional.ofNullable(metrics.get(name)).flatMap(metric -> curve(name, metric, kind)).stream());
    }

    private Optional<Curve> curve(String name, JsonNode metric, Kind kind) {
        try {
            return Curve.of(metric, kind);
        } catch (BadValue e) {
            note.accept("The metric " + name + " was left out where " + e.clause() + ".");
            return Optional.empty();
        }
    }
}
