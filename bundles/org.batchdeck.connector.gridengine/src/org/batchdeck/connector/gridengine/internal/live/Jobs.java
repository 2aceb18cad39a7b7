package org.batchdeck.connector.gridengine.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.States;
import org.batchdeck.connector.gridengine.internal.notation.TaskIds;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.text.Words;

/** The jobs that qstat lists, one for each task of an array. */
public final class Jobs {
    /** Details carry each job's whole environment, so for more jobs than this they would burden the qmaster. */
    private static final int MOST_DETAILS = 10_000;

    private final Config config;
    private final Instant now;

    private final Map<String, String> masters;

    private Jobs(Config config, Instant now, Map<String, String> masters) {
        this.masters = masters;
        this.config = config;
        this.now = now;
    }

    public static Reading<List<Job>> read(Commands commands, Config config, Instant now) {
        return read(commands, Row.read(commands, "prs"), "*", config, now);
    }

    /** Only the jobs that hold slots, which spares the qmaster a long queue. */
    public static List<Job> started(Commands commands, Config config, Instant now) {
        Collection<Row> rows = Row.read(commands, "rs");
        String numbers = rows.stream().map(Row::number).distinct().collect(Collectors.joining(","));
        return Objects.requireNonNull(read(commands, rows, numbers, config, now).value());
    }

    /** The ids of the jobs that ended last. */
    public static Set<String> finished(Commands commands) {
        Set<String> ids = new HashSet<>();
        commands.jobs("z", job -> ids.addAll(Row.ids(job)));
        return ids;
    }

    /** @param which the jobs to ask for details of */
    private static Reading<List<Job>> read(
            Commands commands, Collection<Row> rows, String which, Config config, Instant now) {
        List<String> gaps = new ArrayList<>(
                Stream.ofNullable(config.without("Queues' time limits, and parallel jobs' memory and GPUs,"))
                        .toList());
        Map<String, Details> known = details(
                commands,
                rows,
                which,
                why -> gaps.add(
                        "Jobs' groups, comments, files and reservations, and running jobs' submit times, are unknown. "
                                + why));
        Function<Row, Details> details = row -> known.getOrDefault(row.number(), Details.UNKNOWN);
        Waits waits = new Waits(commands, rows, details);
        Jobs reader = new Jobs(config, now, masters(commands, rows));
        List<Job> jobs = new ArrayList<>();
        rows.forEach(row -> reader.tasks(row, details.apply(row), waits, jobs));
        return Reading.of(Collections.unmodifiableList(jobs), now)
                .partly(gaps.isEmpty() ? null : String.join(" ", gaps));
    }

    private static Map<String, String> masters(Commands commands, Collection<Row> rows) {
        try {
            return rows.stream().anyMatch(row -> row.hosts().size() > 1) ? Row.masters(commands) : Map.of();
        } catch (Fault e) {
            return Map.of();
        }
    }

    private static Map<String, Details> details(
            Commands commands, Collection<Row> rows, String which, Consumer<String> whyNot) {
        if (rows.stream().map(Row::number).distinct().count() > MOST_DETAILS) {
            whyNot.accept("To spare the qmaster, they are not read for over " + Words.count(MOST_DETAILS, "job") + ".");
            return Map.of();
        }
        try {
            return rows.isEmpty() ? Map.of() : Details.read(commands, which);
        } catch (Fault e) {
            whyNot.accept(e.sentence());
            return Map.of();
        }
    }

    /** The tasks of a row share all that they can, since one row may stand for a million. */
    private void tasks(Row row, Details details, Waits waits, List<Job> jobs) {
        JobState state = States.of(row.state());
        List<String> queues = row.instances().isEmpty()
                ? row.wantedQueues()
                : row.instances().stream()
                        .map(instance -> instance.split("@", 2)[0])
                        .distinct()
                        .toList();
        List<String> hosts = row.hosts();
        Credentials credentials = new Credentials(
                row.owner(), details.group(), row.project(), queues.isEmpty() ? null : String.join(",", queues), null);
        boolean serial = !row.extra().containsKey(Row.PARALLEL) && Objects.equals(row.slots(), 1);
        Resources resources = config.complexes()
                .resources(
                        row.requests(),
                        row.slots(),
                        !hosts.isEmpty() ? Integer.valueOf(hosts.size()) : serial ? Integer.valueOf(1) : null);
        JobTimes times = times(row, details, queues);
        String hostList = hosts.isEmpty() ? null : HostList.compress(hosts);
        Map<String, String> extra = joined(row.extra(), details.extra());
        Function<String, Standing> standing = waits.of(row, details);
        JobDetails particulars = new Particulars(row, details, config)
                .of(
                        hosts.size() == 1
                                ? hosts.getFirst()
                                : masters.get(row.number() + (row.tasks() == null ? "" : "." + row.tasks())));
        boolean broken = row.state().contains("E");
        for (String id : TaskIds.expand(row.number(), row.tasks())) {
            String error = broken
                    ? details.errors()
                            .get(
                                    row.tasks() == null
                                            ? "1"
                                            : id.substring(row.number().length() + 1))
                    : null;
            jobs.add(new Job(
                    id,
                    row.name(),
                    state,
                    row.state(),
                    credentials,
                    resources,
                    times,
                    standing.apply(id),
                    hostList,
                    particulars,
                    error == null ? extra : joined(extra, Map.of("error reason", error))));
        }
    }

    private JobTimes times(Row row, Details details, List<String> queues) {
        long limit = Objects.requireNonNullElse(Amounts.seconds(row.requests().get("h_rt")), Long.MAX_VALUE);
        for (String queue : row.instances().isEmpty() ? List.<String>of() : queues) {
            // Where a queue's hosts differ in their limits, which of them holds is not known.
            List<Long> limits = config.limits(queue);
            limit = limits.size() == 1 ? Math.min(limit, limits.getFirst()) : limit;
        }
        Instant start = row.pending() ? null : row.start();
        return new JobTimes(
                row.submit() == null ? details.submit() : row.submit(),
                null,
                start,
                null,
                start != null
                        ? Long.valueOf(Math.max(0, Duration.between(start, now).toSeconds()))
                        : row.pending() ? Long.valueOf(0) : null,
                limit == Long.MAX_VALUE ? null : limit);
    }

    private static Map<String, String> joined(Map<String, String> some, Map<String, String> more) {
        Map<String, String> all = new HashMap<>(some);
        all.putAll(more);
        return Map.copyOf(all);
    }
}
