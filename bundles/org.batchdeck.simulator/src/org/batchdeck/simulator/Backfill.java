package org.batchdeck.simulator;

import java.util.List;

/** The order in which jobs are tried in the room that the reserved job cannot use yet. None of them may delay it. */
@FunctionalInterface
public interface Backfill {
    /** In priority order: EASY. */
    Backfill FIRST_FIT = candidates -> {};

    Backfill SHORTEST_FIRST = candidates ->
            candidates.sort((a, b) -> Long.compare(a.spec().limit(), b.spec().limit()));

    /** Reorders the candidates, which come in priority order, or takes some out. */
    void arrange(List<SimulatedJob> candidates);
}
