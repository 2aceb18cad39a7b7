package org.batchdeck.connector.store.internal.recording;

import java.util.HashMap;
import java.util.Map;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.engine.Staging;

/** The new states of one part, as changes. */
final class StateIntake {
    /** Fewer changes than this are quickly replayed, however small the state. */
    private static final long FEW_CHANGES = 20_000;

    private final Sql sql;
    private final String table;
    private final Staging changes;
    private Map<String, String> things;
    private long replay;
    private long changed;

    /** @param replay the number of changes since the last full state */
    StateIntake(Sql sql, String table, Map<String, String> things, long replay) {
        this.sql = sql;
        this.table = table;
        this.things = things;
        this.replay = replay;
        changes = new Staging(sql, table, "time BIGINT, key VARCHAR, before VARCHAR, after VARCHAR");
    }

    void add(long time, Map<String, String> now) {
        long earlier = replay;
        int stayed = 0;
        for (Map.Entry<String, String> thing : now.entrySet()) {
            String before = things.get(thing.getKey());
            stayed += before == null ? 0 : 1;
            if (!thing.getValue().equals(before)) {
                changes.add(time, thing.getKey(), before, thing.getValue());
                replay++;
            }
        }
        if (stayed < things.size()) {
            things.forEach((key, before) -> {
                if (!now.containsKey(key)) {
                    changes.add(time, key, before, null);
                    replay++;
                }
            });
        }
        if (replay > earlier) {
            things = new HashMap<>(now);
            changed = time;
        }
    }

    /** Writes the changes, and a full state once replaying would take much longer than reading one. */
    void file(String part, Shelving shelving) {
        shelving.add(new Shelf(Kind.CHANGES, part), changes.table(), 0);
        if (replay > Math.max(FEW_CHANGES, 2L * things.size())) {
            Staging full = new Staging(sql, table + "_full", "time BIGINT, key VARCHAR, after VARCHAR");
            things.forEach((key, text) -> full.add(changed, key, text));
            if (things.isEmpty()) {
                // A file needs a row to have a time, and a thing with no text is absent.
                full.add(changed, "", null);
            }
            shelving.add(new Shelf(Kind.STATE, part), full.table(), 0);
            replay = 0;
        }
    }

    Map<String, String> things() {
        return things;
    }

    long replay() {
        return replay;
    }
}
