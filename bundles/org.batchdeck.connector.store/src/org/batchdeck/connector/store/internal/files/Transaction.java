package org.batchdeck.connector.store.internal.files;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;

/**
 * Changes a folder, one writer at a time. Renaming the new manifest into place is the only commit.
 *
 * @param <M> the manifest
 */
public record Transaction<M extends Record>(Folder<M> folder, InstantSource clock) {
    /** How long a file stays after it has left the manifest, for the queries that still name it. */
    private static final Duration GRACE = Duration.ofHours(1);

    /**
     * @param open gives the version that a manifest describes
     * @param change writes and seals new data files, and gives the manifest that lists them
     * @return that manifest
     */
    public <V extends Version<M>> M commit(Function<M, V> open, Function<V, M> change) {
        // Refuses a newer format before anything is created.
        folder.manifest();
        try {
            Path lock = Files.createDirectories(folder.path()).toRealPath().resolve("lock");
            // A file lock belongs to the whole process, and closing any channel to the file would release it. The
            // interned path is a monitor that every store in the process shares.
            synchronized (lock.toString().intern()) {
                try (FileChannel channel =
                        FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    channel.lock();
                    return commitLocked(open.apply(folder.manifest()), change);
                }
            }
        } catch (IOException e) {
            throw Fault.failed(folder.path() + " cannot be written", e);
        }
    }

    private <V extends Version<M>> M commitLocked(V before, Function<V, M> change) throws IOException {
        if (Files.notExists(folder.manifestFile().file())) {
            folder.manifestFile().write(before.manifest());
        }
        M after = changed(before, change);
        if (!after.equals(before.manifest())) {
            after = folder.withRetired(after, retired(before.manifest(), after));
            syncFolder();
            folder.manifestFile().write(after);
            syncFolder();
            sweep(after);
        }
        return after;
    }

    /** After a failure, such as a full disk, the files written so far go at once: no manifest ever named them. */
    private <V extends Version<M>> M changed(V before, Function<V, M> change) {
        Set<String> present = Set.copyOf(folder.names());
        try {
            return change.apply(before);
        } catch (Fault fault) {
            ours().filter(file -> !present.contains(file.getName())).forEach(File::delete);
            if (!fault.isBadInput()) {
                before.requireSound(before.suspects());
            }
            throw fault;
        }
    }

    private Map<String, Long> retired(M before, M after) {
        long now = clock.instant().getEpochSecond();
        Map<String, Long> retired = new HashMap<>(folder.retired(before));
        retired.values().removeIf(since -> since < now - GRACE.toSeconds());
        folder.files(before).forEach(file -> retired.put(file.name(), now));
        folder.files(after).forEach(file -> retired.remove(file.name()));
        return retired;
    }

    /** Deletes files whose grace is over, and those of killed writers. One that resists is tried again next time. */
    private void sweep(M manifest) {
        Set<String> needed = new HashSet<>(folder.retired(manifest).keySet());
        folder.files(manifest).forEach(file -> needed.add(file.name()));
        long before = clock.instant().minus(GRACE).toEpochMilli();
        ours().filter(file -> !needed.contains(file.getName()) && file.lastModified() < before)
                .forEach(File::delete);
    }

    /** Data files and drafts of the manifest. Whatever else someone has put in the folder is left alone. */
    private Stream<File> ours() {
        return folder.names().stream()
                .filter(name -> folder.dataNames().matcher(name).matches() || name.matches("\\.[0-9a-f-]{36}\\.part"))
                .map(name -> folder.path().resolve(name).toFile());
    }

    /** Makes new names outlast a power cut. Windows cannot open a folder. */
    private void syncFolder() throws IOException {
        if (folder.path().getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel channel = FileChannel.open(folder.path())) {
                channel.force(true);
            }
        }
    }
}
