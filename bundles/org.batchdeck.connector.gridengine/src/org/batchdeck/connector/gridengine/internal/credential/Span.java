package org.batchdeck.connector.gridengine.internal.credential;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What one filter of a rule matches.
 *
 * @param allBut whether it is everything other than the names
 */
record Span(boolean allBut, Set<String> names) {
    static final Span ALL = new Span(true, Set.of());

    static Span only(Collection<String> names) {
        return new Span(false, new LinkedHashSet<>(names));
    }

    boolean has(String name) {
        return names.contains(name) != allBut;
    }

    boolean isEmpty() {
        return !allBut && names.isEmpty();
    }

    Span minus(Span other) {
        if (allBut && other.allBut) {
            return only(other.names).minus(only(names));
        }
        Set<String> left = new LinkedHashSet<>(names);
        if (allBut) {
            left.addAll(other.names);
        } else {
            left.removeIf(other::has);
        }
        return new Span(allBut, left);
    }

    boolean isWithin(Span other) {
        return allBut
                ? other.allBut && names.containsAll(other.names)
                : names.stream().allMatch(other::has);
    }
}
