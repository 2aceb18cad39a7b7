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

/** Changes a cluster's folder, one writer at a time. Renaming the new manifest into place is the only commit. */
public record Committer(ClusterFolder folder, InstantSource clock) {
    /** How long a file stays after it has left the manifest, for the queries that still name it. */
    private static final Duration GRACE = Duration.ofHours(1);

    /**
     * @param change writes and seals new data files, and gives the manifest that lists them
     * @return that manifest
     */
    public Manifest commit(Function<Edition, Manifest> change) {
        // Refuses a newer format before anything is created.
        folder.latest();
        try {
            Path lock = Files.createDirectories(folder.path()).toRealPath().resolve("lock");
            // A file lock belongs to the whole process, and closing any channel to the file would release it. The
            // interned path is a monitor that every store in the process shares.
            synchronized (lock.toString().intern()) {
                try (FileChannel channel =
                        FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    channel.lock();
                    return commitLocked(change);
                }
            }
        } catch (IOException e) {
            throw Fault.failed(folder.path() + " cannot be written", e);
        }
    }

    private Manifest commitLocked(Function<Edition, Manifest> change) throws IOException {
        Edition before = folder.latest();
        if (Files.notExists(folder.manifestFile().file())) {
            folder.manifestFile().write(before.manifest());
        }
        Manifest after = changed(before, change);
        if (!after.equals(before.manifest())) {
            after = after.withRetired(retired(before.manifest(), after));
            syncFolder();
            folder.manifestFile().write(after);
            syncFolder();
            sweep(after);
        }
        return after;
    }

    /** After a failure, such as a full disk, the files written so far go at once: no manifest ever named them. */
    private Manifest changed(Edition before, Function<Edition, Manifest> change) {
        Set<String> present = Set.copyOf(folder.names());
        try {
            return change.apply(before);
        } catch (Fault fault) {
            ours().filter(file -> !present.contains(file.getName())).forEach(File::delete);
            if (!fault.isBadInput()) {
                before.requireSound(before.manifest().files());
            }
            throw fault;
        }
    }

    private Map<String, Long> retired(Manifest before, Manifest after) {
        long now = clock.instant().getEpochSecond();
        Map<String, Long> retired = new HashMap<>(before.retired());
        retired.values().removeIf(since -> since < now - GRACE.toSeconds());
        before.files().forEach(file -> retired.put(file.name(), now));
        after.files().forEach(file -> retired.remove(file.name()));
        return retired;
    }

    /** Deletes files whose grace is over, and those of killed writers. One that resists is tried again next time. */
    private void sweep(Manifest manifest) {
        Set<String> needed = new HashSet<>(manifest.retired().keySet());
        manifest.files().forEach(file -> needed.add(file.name()));
        long before = clock.instant().minus(GRACE).toEpochMilli();
        ours().filter(file -> !needed.contains(file.getName()) && file.lastModified() < before)
                .forEach(File::delete);
    }

    /** Data files and drafts of the manifest. Whatever else someone has put in the folder is left alone. */
    private Stream<File> ours() {
        return folder.names().stream()
                .filter(name -> DataFile.NAME.matcher(name).matches() || name.matches("\\.[0-9a-f-]{36}\\.part"))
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
