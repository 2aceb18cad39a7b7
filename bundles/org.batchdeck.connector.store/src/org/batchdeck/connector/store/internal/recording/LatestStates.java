package org.batchdeck.connector.store.internal.recording;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Span;

/** Spares a writer from reading the states that it wrote last, unless another process has changed them since. */
final class LatestStates {
    private final Map<Key, Kept> kept = new ConcurrentHashMap<>();

    private record Key(Path folder, String part) {}

    /** @param file the name of the newest file of changes, which any further change would replace or follow */
    private record Kept(String file, Map<String, String> things) {}

    /** The result must not be changed. */
    Map<String, String> of(Sql sql, Recording recording, String part) {
        Kept known = kept.get(new Key(recording.folder().path(), part));
        return known != null && known.file().equals(newest(recording.manifest().files(), part))
                ? known.things()
                : new StateQuery(sql, recording, part).replayed(Span.ALWAYS.to());
    }

    /** It is safe to call before the commit: if that fails, no manifest will name the file. */
    void keep(RecordingFolder folder, List<Piece> files, String part, Map<String, String> things) {
        kept.put(new Key(folder.path(), part), new Kept(newest(files, part), things));
    }

    private static String newest(List<Piece> files, String part) {
        List<Piece> changes = Piece.on(files, new Shelf(Kind.CHANGES, part), Span.ALWAYS);
        return changes.isEmpty() ? "" : changes.getLast().name();
    }
}
