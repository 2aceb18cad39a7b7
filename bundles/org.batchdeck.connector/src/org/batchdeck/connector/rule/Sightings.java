package org.batchdeck.connector.rule;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What one check of a rule takes from the check before, and leaves for the next. A rule uses it through its {@link Look}.
 *
 * @param seen gains what is so now, with when it was first seen so
 * @param unsure gains the subjects that could not be judged
 */
public record Sightings(Map<String, Instant> earlier, Map<String, Instant> seen, Set<String> unsure) {
    public Sightings(Map<String, Instant> earlier) {
        this(earlier, new HashMap<>(), new HashSet<>());
    }

    Instant since(String what, Instant now) {
        return seen.computeIfAbsent(what, key -> earlier.getOrDefault(key, now));
    }
}
