package org.batchdeck.connector.store.internal.recording;

import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.recording.Scope;

/**
 * The gauges of a scope that share files: those with the numbers from {@code first} up to, but without, {@code end}.
 * There may be any number of gauges, but the engine needs memory for each column.
 */
record Family(Scope scope, int first, int end) {
    static final int MOST = 24;

    /** The families of so many gauges. There is always a first, and it has a row for every sample. */
    static List<Family> of(Scope scope, int gauges) {
        return IntStream.iterate(0, first -> first == 0 || first < gauges, first -> first + MOST)
                .mapToObj(first -> new Family(scope, first, Math.min(gauges, first + MOST)))
                .toList();
    }

    /** The numbers of the gauges in a file, of which {@code end} is one past the last. */
    static List<Integer> numbers(int end) {
        return IntStream.range((end - 1) / MOST * MOST, end).boxed().toList();
    }

    Shelf shelf(Kind kind) {
        return new Shelf(kind, first == 0 ? scope.name() : scope.name() + "+" + first);
    }
}
