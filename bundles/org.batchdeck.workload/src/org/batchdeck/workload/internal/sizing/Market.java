package org.batchdeck.workload.internal.sizing;

import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.batchdeck.workload.internal.site.Prices;
import org.jspecify.annotations.Nullable;

/** The sizes that a job can move to. */
sealed interface Market {
    /** The cheapest that has this much, within the policy's limits. */
    Optional<Size> fit(long cores, long memoryBytes, SizingPolicy policy);

    /** The size that stands for the job's own. */
    Size original(Size asked);

    String currency();

    /** Any number of cores with any memory. */
    record Any(long gpus, @Nullable Prices prices) implements Market {
        @Override
        public Optional<Size> fit(long cores, long memoryBytes, SizingPolicy policy) {
            return Optional.of(of(cores, memoryBytes));
        }

        @Override
        public Size original(Size asked) {
            return of(asked.cores(), asked.memoryBytes());
        }

        @Override
        public String currency() {
            return prices == null ? "" : prices.currency();
        }

        private Size of(long cores, long memoryBytes) {
            return new Size(
                    "",
                    cores,
                    memoryBytes,
                    gpus,
                    prices == null ? null : prices.of((double) cores, (double) gpus, (double) memoryBytes));
        }
    }

    /** Whole machines, the cheapest first. */
    record Types(List<Size> sizes, String currency) implements Market {
        /** A job keeps its number of nodes, and its GPUs. */
        static Types of(List<Size> machines, int nodes, long gpus, String currency) {
            return new Types(
                    machines.stream()
                            .map(size -> size.times(nodes))
                            .filter(size -> size.gpus() >= gpus)
                            .sorted(Size.CHEAPEST)
                            .toList(),
                    currency);
        }

        @Override
        public Optional<Size> fit(long cores, long memoryBytes, SizingPolicy policy) {
            for (Size size : sizes) {
                if (size.holds(cores, memoryBytes) && policy.allows(size)) {
                    return Optional.of(size);
                }
            }
            return Optional.empty();
        }

        @Override
        public Size original(Size asked) {
            return sizes.stream()
                    .filter(size -> size.holds(asked.cores(), asked.memoryBytes()))
                    .findFirst()
                    .orElseThrow(() -> Fault.badInput("No machine type holds the job's own " + asked.words()
                            + (asked.gpus() > 0 ? " with " + Words.count(asked.gpus(), "GPU") : "") + "."));
        }
    }
}
