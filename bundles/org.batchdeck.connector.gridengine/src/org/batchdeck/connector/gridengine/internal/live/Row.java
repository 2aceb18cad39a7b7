package org.batchdeck.connector.gridengine.internal.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Element;
import org.batchdeck.connector.gridengine.internal.notation.Extras;
import org.batchdeck.connector.gridengine.internal.notation.States;
import org.batchdeck.connector.gridengine.internal.notation.TaskIds;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.jspecify.annotations.Nullable;

/**
 * A row of qstat's list: a job, or tasks of an array that share a state.
 *
 * @param instances where it runs, as {@code queue@host}; a parallel job's further rows add to this
 * @param requests its hard {@code -l} requests, by their full names
 * @param wantedSlots its {@code -pe} request, such as {@code mpi 2-8}
 * @param memoryUsage in gibibyte-seconds
 * @param extra what is only passed on
 */
record Row(
        String number,
        @Nullable String tasks,
        String name,
        String state,
        @Nullable String owner,
        @Nullable String project,
        @Nullable Long priority,
        @Nullable Instant submit,
        @Nullable Instant start,
        @Nullable Integer slots,
        List<String> instances,
        List<String> wantedQueues,
        Map<String, String> requests,
        @Nullable String wantedSlots,
        List<JobDetails.Dependency> dependencies,
        @Nullable Double memoryUsage,
        Map<String, String> extra) {
    static final String PARALLEL = Extras.PARALLEL;
    static final String CPU = "cpu seconds";
    static final String PREDECESSORS = "predecessors";

    /** Everyone's jobs. With -f a parallel job is listed under each of its queue instances, which gives its hosts. */
    static Collection<Row> read(Commands commands, String states) {
        Map<String, Row> rows = new LinkedHashMap<>();
        commands.jobs(
                states,
                element -> {
                    Row row = of(element);
                    rows.merge(row.number + "." + row.tasks, row, (first, further) -> {
                        first.instances.addAll(further.instances);
                        return first;
                    });
                },
                "-f",
                "-r",
                "-ext",
                "-pri");
        return rows.values();
    }

    /** The first host of each job that has started, which only the list without -f tells. */
    static Map<String, String> masters(Commands commands) {
        Map<String, String> masters = new HashMap<>();
        commands.jobs(
                "rs",
                job -> Optional.ofNullable(job.text("queue_name"))
                        .ifPresent(instance -> ids(job).forEach(id -> masters.put(id, host(instance)))));
        return masters;
    }

    static String host(String instance) {
        return instance.substring(instance.indexOf('@') + 1);
    }

    List<String> hosts() {
        return instances.stream().map(Row::host).distinct().toList();
    }

    static List<String> ids(Element job) {
        return TaskIds.expand(number(job), job.text("tasks"));
    }

    boolean pending() {
        return States.of(state) == JobState.PENDING;
    }

    private static Row of(Element job) {
        String instance =
                job.within("Queue-List").map(queue -> queue.text("name")).orElse(job.text("queue_name"));
        List<Element> granted = job.all("granted_pe");
        Map<String, String> requests = job.labelled("hard_request");
        return new Row(
                number(job),
                job.text("tasks"),
                Objects.requireNonNullElse(job.text("JB_name"), ""),
                Objects.requireNonNullElse(job.text("state"), ""),
                job.text("JB_owner"),
                job.text("JB_project"),
                Amounts.whole(job.text("JB_priority")),
                Amounts.listed(job.text("JB_submission_time")),
                Amounts.listed(job.text("JAT_start_time")),
                Amounts.count(
                        granted.isEmpty()
                                ? job.text("slots")
                                : granted.getFirst().text()),
                new ArrayList<>(Stream.ofNullable(instance).toList()),
                texts(job, "hard_req_queue"),
                requests.isEmpty() ? Map.of() : requests,
                job.all("requested_pe").isEmpty() ? null : pairs(job.labelled("requested_pe"), " "),
                dependencies(job),
                Amounts.number(job.text("mem_usage")),
                extra(job, requests));
    }

    /** Only the jobs that it still waits for. */
    private static List<JobDetails.Dependency> dependencies(Element job) {
        return Stream.concat(
                        texts(job, "predecessor_jobs").stream().map(id -> new JobDetails.Dependency(id, "hold_jid")),
                        texts(job, "ad_predecessor_jobs").stream()
                                .map(id -> new JobDetails.Dependency(id, "hold_jid_ad")))
                .toList();
    }

    private static Map<String, String> extra(Element job, Map<String, String> requests) {
        Map<String, String> extra = new HashMap<>();
        extra.put("dispatch priority", Objects.toString(job.text("JAT_prio"), ""));
        extra.put("department", Objects.toString(job.text("JB_department"), ""));
        extra.put(CPU, Objects.toString(job.text("cpu_usage"), ""));
        extra.put(Extras.REQUESTS, pairs(requests, "="));
        extra.put("soft resource_list", pairs(job.labelled("soft_request"), "="));
        extra.put(PARALLEL, pairs(job.labelled(job.text("granted_pe") == null ? "requested_pe" : "granted_pe"), " "));
        extra.put(PREDECESSORS, String.join(",", texts(job, "predecessor_jobs", "ad_predecessor_jobs")));
        extra.values().removeIf(String::isEmpty);
        return Map.copyOf(extra);
    }

    private static String pairs(Map<String, String> values, String between) {
        StringJoiner pairs = new StringJoiner(",");
        values.forEach((name, value) -> pairs.add(name + between + value));
        return pairs.toString();
    }

    private static List<String> texts(Element job, String... tags) {
        return Stream.of(tags)
                .flatMap(tag -> job.all(tag).stream())
                .map(Element::text)
                .toList();
    }

    private static String number(Element job) {
        String number = job.text("JB_job_number");
        if (number == null) {
            throw Fault.failed("qstat lists a job that has no number.");
        }
        return number;
    }
}
