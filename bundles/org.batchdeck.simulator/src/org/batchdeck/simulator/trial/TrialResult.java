package org.batchdeck.simulator.trial;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.batchdeck.connector.dataset.Notice;
import org.jspecify.annotations.Nullable;

/**
 * What a run gave.
 *
 * @param glimpses at even steps over the period
 * @param unserved the period's jobs that the machine is too small for, or that never started
 * @param cancelled by the policy
 * @param notices all that a reader must know, of the workload and the machine too
 */
public record TrialResult(
        TrialSetup setup,
        Figures figures,
        List<Glimpse> glimpses,
        long unserved,
        long preemptions,
        long cancelled,
        List<Notice> notices) {
    /** The mean over the period of something that each glimpse has; null where it is unknown. */
    public @Nullable Double mean(Function<Glimpse, @Nullable Double> value) {
        return Figures.known(glimpses.stream()
                .map(value)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .average());
    }
}
