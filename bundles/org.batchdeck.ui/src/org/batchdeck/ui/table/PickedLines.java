package org.batchdeck.ui.table;

import java.util.BitSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Which lines are selected, and where the keyboard's cursor is. */
final class PickedLines {
    private BitSet picked = new BitSet();
    private int cursor = -1;
    private int anchor = -1;

    BitSet all() {
        return picked;
    }

    /** -1 when there is none. */
    int cursor() {
        return cursor;
    }

    void pick(int line) {
        picked.clear();
        toggle(line);
    }

    void toggle(int line) {
        picked.flip(line);
        cursor = line;
        anchor = line;
    }

    void extendTo(int line) {
        anchor = anchor < 0 ? line : anchor;
        picked.clear();
        picked.set(Math.min(anchor, line), Math.max(anchor, line) + 1);
        cursor = line;
    }

    void pickAll(int lines) {
        picked.set(0, lines);
    }

    void clear() {
        picked = new BitSet();
        cursor = -1;
        anchor = -1;
    }

    /** Follows the same rows to their new lines. Those that have gone are no longer selected. */
    void follow(Lines before, Lines after) {
        Set<Object> keys = picked.stream().mapToObj(before::key).collect(Collectors.toSet());
        Object cursorKey = cursor < 0 ? null : before.key(cursor);
        Object anchorKey = anchor < 0 ? null : before.key(anchor);
        clear();
        for (int line = 0; line < after.size() && !keys.isEmpty(); line++) {
            Object key = after.key(line);
            picked.set(line, keys.contains(key));
            cursor = key.equals(cursorKey) ? line : cursor;
            anchor = key.equals(anchorKey) ? line : anchor;
        }
    }
}
