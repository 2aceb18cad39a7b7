package org.batchdeck.connector.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The hunks of a unified diff. Each difference ends at the nearest line that both sides have, which suits a few edited lines. */
final class Hunks {
    private static final int CONTEXT = 3;

    private final List<String> before;
    private final List<String> after;

    /** The lines from {@code from} to {@code to} become those from {@code newFrom} to {@code newTo}. */
    private record Change(int from, int to, int newFrom, int newTo) {}

    /** Each line has its line end. */
    Hunks(List<String> before, List<String> after) {
        this.before = before;
        this.after = after;
    }

    String text() {
        StringBuilder text = new StringBuilder();
        List<Change> hunk = new ArrayList<>();
        for (Change change : changes()) {
            if (!hunk.isEmpty() && change.from - hunk.getLast().to > 2 * CONTEXT) {
                write(hunk, text);
                hunk.clear();
            }
            hunk.add(change);
        }
        if (!hunk.isEmpty()) {
            write(hunk, text);
        }
        return text.toString();
    }

    private List<Change> changes() {
        List<Change> changes = new ArrayList<>();
        int old = 0;
        int now = 0;
        while (old < before.size() || now < after.size()) {
            if (old < before.size() && now < after.size() && before.get(old).equals(after.get(now))) {
                old++;
                now++;
            } else {
                changes.add(changeAt(old, now));
                old = changes.getLast().to;
                now = changes.getLast().newTo;
            }
        }
        return changes;
    }

    private Change changeAt(int old, int now) {
        Map<String, Integer> removed = new HashMap<>();
        Map<String, Integer> added = new HashMap<>();
        for (int step = 0; old + step < before.size() || now + step < after.size(); step++) {
            if (old + step < before.size()) {
                removed.putIfAbsent(before.get(old + step), old + step);
                if (added.get(before.get(old + step)) instanceof Integer match) {
                    return new Change(old, old + step, now, match);
                }
            }
            if (now + step < after.size()) {
                added.putIfAbsent(after.get(now + step), now + step);
                if (removed.get(after.get(now + step)) instanceof Integer match) {
                    return new Change(old, match, now, now + step);
                }
            }
        }
        return new Change(old, before.size(), now, after.size());
    }

    private void write(List<Change> hunk, StringBuilder text) {
        int lead = Math.min(CONTEXT, hunk.getFirst().from);
        int tail = Math.min(CONTEXT, before.size() - hunk.getLast().to);
        int at = hunk.getFirst().from - lead;
        text.append("@@ -")
                .append(range(at, hunk.getLast().to + tail))
                .append(" +")
                .append(range(hunk.getFirst().newFrom - lead, hunk.getLast().newTo + tail))
                .append(" @@\n");
        for (Change change : hunk) {
            write(' ', before.subList(at, change.from), text);
            write('-', before.subList(change.from, change.to), text);
            write('+', after.subList(change.newFrom, change.newTo), text);
            at = change.to;
        }
        write(' ', before.subList(at, at + tail), text);
    }

    private static void write(char sign, List<String> lines, StringBuilder text) {
        lines.forEach(line ->
                text.append(sign).append(line).append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n"));
    }

    private static String range(int from, int to) {
        return (from == to ? from : from + 1) + "," + (to - from);
    }
}
