package org.batchdeck.connector.gridengine.internal.accounting;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.live.Demands;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.jspecify.annotations.Nullable;

/**
 * Makes attempts of the lines of one accounting file, given in their order. The tasks of a parallel job may have lines
 * of their own before the job's, whose CPU time and hosts are added to it.
 */
public final class Accounting {
    private static final int MOST_REMEMBERED = 100_000;

    private static final class Tasks {
        private final Set<String> hosts = new TreeSet<>();
        private double cpuSeconds;
    }

    private final Demands demands;
    private final SequencedMap<String, Tasks> tasks = new LinkedHashMap<>();

    public Accounting(Demands demands) {
        this.demands = demands;
    }

    /**
     * @param line in colon or JSON form; not a comment
     * @return null for a task of a parallel job
     * @throws BadValue when it is no record
     */
    public @Nullable Attempt attempt(String line) {
        Entry entry = line.startsWith("{") ? JsonEntries.parse(line) : ColonEntries.parse(line);
        if (entry.parallelTask()) {
            remember(entry);
            return null;
        }
        Tasks others = tasks.remove(entry.id());
        Instant start = entry.start();
        Long run = Numbers.runSeconds(start, entry.end());
        String hosts = entry.host();
        Integer nodes = entry.slots() == 1 ? Integer.valueOf(1) : null;
        double cpuSeconds = entry.use().cpuSeconds();
        if (others != null) {
            Stream.ofNullable(hosts).forEach(others.hosts::add);
            hosts = HostList.compress(others.hosts);
            nodes = others.hosts.size();
            cpuSeconds += others.cpuSeconds;
        }
        Demands.Demand demand = demands.of(entry.category(), entry.slots(), nodes);
        Long limit = demand.limitSeconds();
        Long memory = demand.resources().memoryBytes();
        long peak = others == null ? peak(entry.use(), demand) : 0;
        JobState state =
                entry.ending().state(limit != null && run != null && run >= limit, memory != null && peak >= memory);
        return new Attempt(
                entry.id(),
                entry.name(),
                state,
                state == JobState.REQUEUED ? Attempt.Role.REQUEUED : Attempt.Role.JOB,
                entry.credentials(),
                demand.resources(),
                null,
                new JobTimes(
                        entry.submit(),
                        null,
                        start,
                        entry.end(),
                        state == JobState.REQUEUED && start == null ? null : run,
                        limit),
                new Attempt.Outcome(
                        start == null || cpuSeconds <= 0 ? null : cpuSeconds,
                        peak > 0 ? peak : null,
                        Long.toString(entry.ending().exitStatus()),
                        null),
                start == null ? null : hosts,
                entry.jobClass(),
                null);
    }

    /** Virtual memory can be many times what a job really held, so it is compared only with a request for the same. */
    private static long peak(Entry.Use use, Demands.Demand demand) {
        return use.residentBytes() > 0 || !demand.limitsVirtualMemory() ? use.residentBytes() : use.virtualBytes();
    }

    private void remember(Entry task) {
        Tasks known = tasks.computeIfAbsent(task.id(), id -> new Tasks());
        Stream.ofNullable(task.host()).forEach(known.hosts::add);
        known.cpuSeconds += task.use().cpuSeconds();
        if (tasks.size() > MOST_REMEMBERED) {
            tasks.pollFirstEntry();
        }
    }
}
