package org.batchdeck.connector.store.internal.recording;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.files.Span;

/**
 * The manifest of the recordings.
 *
 * @param files on each shelf, in order of time
 * @param observed from the first observation to just after the last
 * @param gauges for each scope, in the order of their columns. One is only ever added at the end.
 * @param replay for each part, the number of changes since its last full state
 */
public record Catalog(
        List<Piece> files,
        Map<String, Long> retired,
        Span observed,
        Map<String, List<String>> gauges,
        Map<String, Long> replay) {
    static final int FORMAT = 1;
    static final Catalog EMPTY = new Catalog(List.of(), Map.of(), Span.NEVER, Map.of(), Map.of());

    public Catalog {
        files = List.copyOf(files);
        retired = Map.copyOf(retired);
        Objects.requireNonNull(observed);
        gauges = Map.copyOf(gauges);
        replay = Map.copyOf(replay);
    }

    List<String> gauges(Scope scope) {
        return gauges.getOrDefault(scope.name(), List.of());
    }

    /** Everything earlier has been rolled up: a later observation has settled its weights. */
    long rolledUntil(Kind kind) {
        return kind.floor(observed.to() - 1);
    }
}
