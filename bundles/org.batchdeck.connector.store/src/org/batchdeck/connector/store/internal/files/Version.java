package org.batchdeck.connector.store.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.store.internal.engine.Dialect;

/**
 * A folder as one commit left it.
 *
 * @param <M> the manifest
 */
public interface Version<M extends Record> {
    Folder<M> folder();

    M manifest();

    /** Reads the latest versions, and starts again if a writer has meanwhile deleted one of their files. */
    static <V extends Version<?>, T> T read(Supplier<List<V>> latest, Function<List<V>, T> reader) {
        while (true) {
            List<V> versions = latest.get();
            try {
                return reader.apply(versions);
            } catch (Fault fault) {
                if (fault.isBadInput()) {
                    throw fault;
                }
                if (versions.stream().noneMatch(version -> version.overtaken())) {
                    versions.forEach(version -> version.requireSound(version.suspects()));
                    throw fault;
                }
            }
        }
    }

    default List<? extends SealedFile> files() {
        return folder().files(manifest());
    }

    /** The files whose damage could explain a failure. */
    default List<? extends SealedFile> suspects() {
        return files();
    }

    /** SQL for the rows of these files, of which there must be some. */
    default String rows(List<? extends SealedFile> files) {
        return Dialect.files(files.stream().map(this::path).toList());
    }

    /** A quick look, for after a query: an engine may give no rows for a missing file, rather than fail. */
    default void requirePresent(List<? extends SealedFile> files) {
        requireSound(files.stream()
                .filter(file -> path(file).toFile().length() != file.seal().bytes())
                .toList());
    }

    /** Reads every byte. */
    default void requireSound(List<? extends SealedFile> files) {
        List<String> faults = faults(files);
        if (!faults.isEmpty()) {
            throw Fault.failed(faults.getFirst());
        }
    }

    /** A sentence for each of these files that is not as it was written. */
    default List<String> faults(List<? extends SealedFile> files) {
        List<String> faults = new ArrayList<>();
        for (SealedFile file : files) {
            try {
                if (!Seal.of(path(file)).equals(file.seal())) {
                    faults.add(path(file) + " is damaged; restore it from a backup.");
                }
            } catch (NoSuchFileException e) {
                faults.add(path(file) + " is missing; restore it from a backup.");
            } catch (IOException e) {
                faults.add(Fault.failed(path(file) + " cannot be read", e).sentence());
            }
        }
        return faults;
    }

    /** True if a later commit has dropped one of the files, and it is gone. */
    default boolean overtaken() {
        Set<String> gone = new HashSet<>();
        files().stream().filter(file -> Files.notExists(path(file))).forEach(file -> gone.add(file.name()));
        folder().files(folder().manifest()).forEach(file -> gone.remove(file.name()));
        return !gone.isEmpty();
    }

    private Path path(SealedFile file) {
        return folder().path().resolve(file.name());
    }
}
