package org.batchdeck.connector.store.internal.files;

import java.util.ArrayList;
import java.util.List;

/** How many cores a cluster had, over a time for which its attempts were collected. */
public record Capacity(Span span, int cores) {
    /** A history in order of time, continued by the part of this that comes after it. */
    List<Capacity> after(List<Capacity> earlier) {
        List<Capacity> history = new ArrayList<>(earlier);
        long from = earlier.isEmpty()
                ? span.from()
                : Math.max(span.from(), earlier.getLast().span.to());
        if (from >= span.to()) {
            return earlier;
        }
        if (!earlier.isEmpty()
                && earlier.getLast().cores == cores
                && earlier.getLast().span.to() == from) {
            from = history.removeLast().span.from();
        }
        history.add(new Capacity(new Span(from, span.to()), cores));
        return history;
    }
}
