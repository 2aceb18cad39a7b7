package org.batchdeck.connector.slurm.internal.sacct;

import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.slurm.internal.notation.NodeLists;
import org.batchdeck.connector.slurm.internal.notation.Tres;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Makes an attempt of the record of a job that has ended. */
final class AttemptReader {
    private final Timeline timeline;

    AttemptReader(Stamps stamps) {
        timeline = new Timeline(stamps);
    }

    Attempt read(Row row, String id, JobState state) {
        Resources allocated = allocated(row);
        JobTimes times = timeline.of(row, state, allocated.cores());
        Integer requested = row.count(Fact.REQ_CPUS);
        return new Attempt(
                id,
                row.word(Fact.JOB_NAME),
                state,
                role(id, state),
                new Credentials(
                        row.word(Fact.USER),
                        row.word(Fact.GROUP),
                        row.word(Fact.ACCOUNT),
                        row.word(Fact.PARTITION),
                        row.word(Fact.QOS)),
                allocated,
                requested != null
                        ? requested
                        : row.read(Fact.REQ_TRES, Tres::parse).cores(),
                times,
                new Attempt.Outcome(cpuSeconds(row), null, row.word(Fact.EXIT_CODE), backfilled(row, times)),
                NodeLists.valid(row.text(Fact.NODE_LIST)),
                null,
                requestedQos(row),
                row.<@Nullable Long>read(Fact.ALLOC_TRES, Tres::billing));
    }

    /** A job may name several, and has got its wish with any of them. */
    private static @Nullable String requestedQos(Row row) {
        List<String> named = Words.items(Objects.requireNonNullElse(row.word(Fact.QOS_REQ), ""));
        return named.isEmpty()
                ? null
                : row.word(Fact.QOS) instanceof String given && named.contains(given) ? given : named.getFirst();
    }

    private static Attempt.Role role(String id, JobState state) {
        if (state == JobState.REQUEUED) {
            return Attempt.Role.REQUEUED;
        }
        return JobIds.isLaterComponent(id) ? Attempt.Role.COMPONENT : Attempt.Role.JOB;
    }

    private static Resources allocated(Row row) {
        Resources tres = row.read(Fact.ALLOC_TRES, Tres::parse);
        Integer counted = row.count(Fact.ALLOC_CPUS, Fact.NCPUS);
        Integer cores = counted != null ? counted : tres.cores();
        Integer listed = row.count(Fact.NNODES, Fact.ALLOC_NODES);
        // Node counts from 1,024 on may be rounded, as in "1.46K"; the list of resources has them in full.
        Integer nodes = listed == null || (listed >= 1024 && tres.nodes() != null) ? tres.nodes() : listed;
        Long memory = tres.memoryBytes() != null
                ? tres.memoryBytes()
                : row.<@Nullable Long>read(Fact.REQ_MEM, text -> RequestedMemory.bytes(text, cores, nodes));
        return new Resources(cores, nodes, tres.gpus(), memory);
    }

    /** sacct prints 0 when nothing was measured, and for every job when it is run with --allocations. */
    private static @Nullable Double cpuSeconds(Row row) {
        Double seconds = row.<@Nullable Double>read(Fact.TOTAL_CPU, Amounts::seconds);
        return seconds == null || seconds == 0 ? null : seconds;
    }

    private static @Nullable Boolean backfilled(Row row, JobTimes times) {
        String flags = row.text(Fact.FLAGS);
        if (flags.contains("Sched") && !flags.contains("SchedNotSet")) {
            return flags.contains("SchedBackfill");
        }
        return row.has(Fact.FLAGS) && times.start() == null && times.end() != null ? Boolean.FALSE : null;
    }
}
