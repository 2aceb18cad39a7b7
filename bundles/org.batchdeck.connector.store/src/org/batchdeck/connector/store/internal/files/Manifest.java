package org.batchdeck.connector.store.internal.files;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one commit says about a cluster's history. Times are seconds since the epoch.
 *
 * @param retired when each file left {@code files}, for as long as a reader may still need it
 * @param lastImport the highest id ever given
 * @param missingBefore the position of the backfill; null when there is nothing to fill
 */
public record Manifest(
        List<DataFile> files,
        Map<String, Long> retired,
        List<Entry> imports,
        int lastImport,
        @Nullable Long collectedUntil,
        @Nullable Long missingBefore,
        List<Capacity> capacity) {
    static final int FORMAT = 1;
    static final Manifest EMPTY = new Manifest(List.of(), Map.of(), List.of(), 0, null, null, List.of());

    /** An {@link Import} as it is written down. */
    public record Entry(int id, long time, String user, List<String> files, long added, long known, long disputed) {
        public Import toImport() {
            return new Import(id, Instant.ofEpochSecond(time), user, List.copyOf(files), added, known, disputed);
        }
    }

    public Manifest {
        files = List.copyOf(files);
        retired = Map.copyOf(retired);
        imports = List.copyOf(imports);
        capacity = List.copyOf(capacity);
    }

    /** The files that queries read, in which each attempt stands once. */
    public List<DataFile> settled() {
        return files.stream().filter(file -> !file.overlap()).toList();
    }

    public Coverage coverage() {
        Span activity = settled().stream().map(DataFile::activity).reduce(Span.NEVER, Span::hull);
        boolean timed = activity.length() > 0;
        return new Coverage(
                settled().stream().mapToLong(DataFile::rows).sum(),
                timed ? Instant.ofEpochSecond(activity.from()) : null,
                timed ? Instant.ofEpochSecond(activity.to() - 1) : null,
                collectedUntil == null ? null : Instant.ofEpochSecond(collectedUntil),
                missingBefore == null ? null : Instant.ofEpochSecond(missingBefore),
                Holes.in(this));
    }

    public Manifest withFiles(List<DataFile> live) {
        return new Manifest(live, retired, imports, lastImport, collectedUntil, missingBefore, capacity);
    }

    public Manifest withImport(Entry entry) {
        List<Entry> all = Stream.concat(imports.stream(), Stream.of(entry)).toList();
        return new Manifest(files, retired, all, entry.id(), collectedUntil, missingBefore, capacity);
    }

    /** @throws Fault when there is no such import */
    public Manifest withoutImport(int id) {
        List<Entry> rest = new ArrayList<>(imports);
        rest.remove(Words.choose("import", Integer.toString(id), imports, entry -> Integer.toString(entry.id())));
        return new Manifest(files, retired, rest, lastImport, collectedUntil, missingBefore, capacity);
    }

    public Manifest withCollection(Session.Collected collected, boolean backfill) {
        Span span =
                new Span(collected.from().getEpochSecond(), collected.until().getEpochSecond());
        Integer cores = collected.installedCores();
        List<Capacity> known = cores == null ? capacity : new Capacity(span, cores).after(capacity);
        Long missing = collectedUntil == null && backfill ? Long.valueOf(span.from()) : missingBefore;
        return new Manifest(files, retired, imports, lastImport, span.to(), missing, known);
    }

    public Manifest withBackfill(Instant position, Session.Collected collected) {
        if (missingBefore == null || missingBefore != position.getEpochSecond()) {
            return this;
        }
        Long missing = collected.more()
                ? Long.valueOf(Math.min(missingBefore, collected.from().getEpochSecond()))
                : null;
        return new Manifest(files, retired, imports, lastImport, collectedUntil, missing, capacity);
    }

    Manifest withRetired(Map<String, Long> names) {
        return new Manifest(files, names, imports, lastImport, collectedUntil, missingBefore, capacity);
    }
}
