package org.batchdeck.workload.internal.vacancy;

import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/** So much of one node. */
record Amount(long cores, long gpus, long memory) {
    static final Amount NONE = new Amount(0, 0, 0);

    /** An even share for one of so many nodes, rounded up. What is unknown is taken from the other amount. */
    static Amount share(Resources all, int nodes, Amount unknown) {
        return new Amount(
                share(all.cores(), nodes, unknown.cores),
                share(all.gpus(), nodes, unknown.gpus),
                share(all.memoryBytes(), nodes, unknown.memory));
    }

    Amount plus(Amount other) {
        return new Amount(cores + other.cores, gpus + other.gpus, memory + other.memory);
    }

    Amount minus(Amount other) {
        return new Amount(cores - other.cores, gpus - other.gpus, memory - other.memory);
    }

    Amount atMost(Amount other) {
        return new Amount(Math.min(cores, other.cores), Math.min(gpus, other.gpus), Math.min(memory, other.memory));
    }

    private static long share(@Nullable Number all, int nodes, long unknown) {
        return all == null ? unknown : Math.ceilDiv(all.longValue(), nodes);
    }
}
