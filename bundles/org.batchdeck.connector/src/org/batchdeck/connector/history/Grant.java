package org.batchdeck.connector.history;

import java.util.List;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/**
 * What a queue hands a job unasked, and for which the job is therefore never blamed.
 *
 * @param threads how many of the scheduler's cores are hardware threads of one physical core
 * @param bytesPerCore the memory that a job may get if it names none, as are the {@code bytesPerNode}
 */
public record Grant(int threads, List<Long> bytesPerCore, List<Long> bytesPerNode) {
    public static final Grant NONE = new Grant(1, List.of(), List.of());
    /** A job that got up to this many times the cores that it asked for got their siblings, whatever is known of the nodes. */
    public static final int USUAL_THREADS = 2;

    /** Its cores without the sibling threads that came with those it asked for. */
    public int coresAsked(int allocated, @Nullable Integer requested) {
        return requested != null
                        && requested < allocated
                        && allocated <= (long) requested * Math.max(threads, USUAL_THREADS)
                ? requested
                : allocated;
    }

    /** Accounting does not tell the default from a request of the same size. */
    public boolean isDefaultMemory(Attempt attempt) {
        Resources held = attempt.allocated();
        return isProduct(held.memoryBytes(), held.cores(), bytesPerCore)
                || isProduct(held.memoryBytes(), attempt.requestedCores(), bytesPerCore)
                || isProduct(held.memoryBytes(), held.nodes(), bytesPerNode);
    }

    private static boolean isProduct(@Nullable Long total, @Nullable Integer count, List<Long> each) {
        return total != null && count != null && each.stream().anyMatch(bytes -> bytes * count == total);
    }
}
