package org.batchdeck.connector.internal.cockpit;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code meta.json} says.
 *
 * @param threads by host, in the job's order; 0 where it is unknown
 * @param exclusive whether it had its nodes to itself
 */
record Meta(Attempt attempt, Instant start, Instant end, Map<String, Integer> threads, boolean exclusive) {
    /** The year 2200: a later time is in milliseconds, or wrong. */
    private static final long LATEST = 7_258_118_400L;

    private static final int HOUR = 3600;

    /** Whether the job is still to end. */
    static boolean isOpen(JsonNode meta) {
        return List.of("running", "pending", "suspended")
                .contains(meta.path("jobState").asText());
    }

    /**
     * @param cluster its {@code cluster.json}, which may be missing
     * @throws BadValue when it cannot be kept
     */
    static Meta of(JsonNode meta, JsonNode cluster) {
        String id = Long.toString(required(meta, "jobId", Long.MAX_VALUE));
        Instant start = Instant.ofEpochSecond(required(meta, "startTime", LATEST));
        long duration = required(meta, "duration", LATEST - start.getEpochSecond());
        if (start.equals(Instant.EPOCH)) {
            throw new BadValue("startTime is 0");
        }
        boolean exclusive = meta.path("exclusive").asInt() == 1
                || meta.path("shared").asText().equals("none");
        Map<String, Integer> threads = new LinkedHashMap<>();
        int gpus = 0;
        for (JsonNode host : meta.path("resources")) {
            String name = host.path("hostname").asText();
            if (!name.matches("[\\w.-]+")) {
                throw BadValue.not("a host's name", name).in("hostname");
            }
            threads.merge(name, host.path("hwthreads").size(), Integer::sum);
            gpus += host.path("accelerators").size();
        }
        Integer nodes = amount(meta, "numNodes", threads.size());
        Integer cores = amount(meta, "numHwthreads", 0);
        if (threads.containsValue(0)) {
            int each = cores != null
                    ? cores / threads.size()
                    : exclusive ? threadsOfNode(cluster, meta.path("subCluster").asText(), threads.keySet()) : 0;
            threads.replaceAll((host, count) -> each);
        }
        int listed = Objects.equals(nodes, threads.size())
                ? threads.values().stream().mapToInt(Integer::intValue).sum()
                : 0;
        Long limit = number(meta, "walltime", LATEST);
        Long submit = number(meta, "submitTime", LATEST);
        Attempt attempt = new Attempt(
                id,
                text(meta.path("metaData"), "jobName"),
                state(meta.path("jobState").asText()),
                Attempt.Role.JOB,
                new Credentials(text(meta, "user"), null, text(meta, "project"), text(meta, "partition"), null),
                new Resources(amount(meta, "numHwthreads", listed), nodes, amount(meta, "numAcc", gpus), null),
                null,
                new JobTimes(
                        submit == null || submit == 0 ? null : Instant.ofEpochSecond(submit),
                        null,
                        start,
                        start.plusSeconds(duration),
                        duration,
                        // Some archives have a placeholder.
                        limit == null || limit == 0 || duration > 2 * limit + HOUR ? null : limit),
                Attempt.Outcome.UNKNOWN,
                threads.isEmpty() ? null : HostList.compress(threads.keySet()));
        return new Meta(attempt, start, start.plusSeconds(duration), threads, exclusive);
    }

    /** 0 unless the subcluster's list has these hosts. */
    private static int threadsOfNode(JsonNode cluster, String name, Set<String> hosts) {
        for (JsonNode part : cluster.path("subClusters")) {
            String nodes = part.path("nodes").asText();
            try {
                if (part.path("name").asText().equals(name)
                        && (nodes.isEmpty()
                                || nodes.equals("*")
                                || new HashSet<>(HostList.expand(nodes)).containsAll(hosts))) {
                    return part.path("topology").path("node").size();
                }
            } catch (Fault noHostList) {
                return 0;
            }
        }
        return 0;
    }

    private static JobState state(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "completed" -> JobState.COMPLETED;
            case "failed" -> JobState.FAILED;
            case "cancelled", "canceled", "stopped" -> JobState.CANCELLED;
            case "timeout", "deadline" -> JobState.TIMEOUT;
            case "out_of_memory" -> JobState.OUT_OF_MEMORY;
            case "node_fail", "boot_fail" -> JobState.NODE_FAIL;
            case "preempted" -> JobState.PREEMPTED;
            default -> throw BadValue.not("a job's state", word).in("jobState");
        };
    }

    private static @Nullable String text(JsonNode object, String field) {
        String text = object.path(field).asText("").strip();
        return text.isEmpty() ? null : text;
    }

    /** ClusterCockpit writes 0 for what it does not know. */
    private static @Nullable Integer amount(JsonNode meta, String field, int otherwise) {
        Long given = number(meta, field, Integer.MAX_VALUE);
        int amount = given == null || given == 0 ? otherwise : given.intValue();
        return amount == 0 ? null : amount;
    }

    private static long required(JsonNode meta, String field, long most) {
        return Optional.ofNullable(number(meta, field, most)).orElseThrow(() -> new BadValue("it has no " + field));
    }

    private static @Nullable Long number(JsonNode meta, String field, long most) {
        JsonNode value = meta.path(field);
        if (value.isMissingNode() || value.isNull()) {
            return null;
        }
        String text = value.isNumber() && value.canConvertToExactIntegral()
                ? value.bigIntegerValue().toString()
                : value.isTextual() ? value.asText() : value.toString();
        if (!text.matches("\\d{1,18}") || Long.parseLong(text) > most) {
            throw BadValue.not("a whole number in range", text).in(field);
        }
        return Long.valueOf(text);
    }
}
