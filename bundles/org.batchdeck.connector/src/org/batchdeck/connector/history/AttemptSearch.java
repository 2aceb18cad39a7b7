package org.batchdeck.connector.history;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.model.Attempt;
import org.jspecify.annotations.Nullable;

/**
 * Which attempts to list. All but the sieve only spare it work, so they may let more through than is wanted.
 *
 * @param endedFrom the earliest end, itself included; null for any. An open attempt ends when it was last seen.
 * @param endedUntil the latest end, likewise
 * @param submittedUntil the latest submission, or start where that is unknown
 * @param ids none for any; an array's id stands for its tasks
 * @param among for some dimensions, the values of which an attempt must have one
 * @param sieve keeps those of some attempts that are wanted, in their order
 */
public record AttemptSearch(
        @Nullable Instant endedFrom,
        @Nullable Instant endedUntil,
        @Nullable Instant submittedUntil,
        List<String> ids,
        Map<Dimension, List<String>> among,
        UnaryOperator<List<Attempt>> sieve,
        int limit) {}
