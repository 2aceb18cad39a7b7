package org.batchdeck.connector.gridengine.internal.history;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.batchdeck.connector.text.Words;

/** The lines that collections have had to skip. Each counts once, though collections overlap. */
final class Damage {
    private static final int MOST_COUNTED = 10_000;
    private static final int MOST_LOGGED = 20;

    private final Map<String, Set<Integer>> lines = new TreeMap<>();

    synchronized void note(String file, String line, String clause) {
        Set<Integer> known = lines.computeIfAbsent(file, name -> new HashSet<>());
        if (known.size() < MOST_COUNTED && known.add(line.hashCode()) && known.size() <= MOST_LOGGED) {
            System.getLogger(Damage.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "A damaged line of " + Words.oneLine(file) + " was not collected: " + clause + ". It is "
                                    + Words.quote(line) + ".");
        }
    }

    synchronized List<String> sentences() {
        return lines.entrySet().stream()
                .map(file -> "Collecting has skipped " + (file.getValue().size() < MOST_COUNTED ? "" : "at least ")
                        + Words.count(file.getValue().size(), "damaged line") + " of " + Words.oneLine(file.getKey())
                        + ", so some jobs are missing from the history.")
                .toList();
    }
}
