package org.batchdeck.connector.store.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.WholeFile;

/**
 * Files that never change, and the manifest that lists the live ones. Reading it takes no lock and creates nothing.
 *
 * @param <M> the manifest
 */
public interface Folder<M extends Record> {
    Path path();

    JsonFile<M> manifestFile();

    /** The manifest before the first commit. */
    M empty();

    /** Matches the names of its data files. */
    Pattern dataNames();

    List<? extends SealedFile> files(M manifest);

    /** When each file left the manifest, in seconds since the epoch. */
    Map<String, Long> retired(M manifest);

    M withRetired(M manifest, Map<String, Long> retired);

    Version<M> version(M manifest);

    /** As the last commit left it. */
    default M manifest() {
        return manifestFile().read().orElseGet(this::withoutManifest);
    }

    /** A sentence for each fault. */
    default List<String> check() {
        try {
            while (true) {
                Version<M> version = version(manifest());
                List<String> faults = version.faults(version.files());
                if (faults.isEmpty() || !version.overtaken()) {
                    return faults;
                }
            }
        } catch (Fault fault) {
            return List.of(fault.sentence());
        }
    }

    /** Puts a newly written file on the disk for good. */
    default Seal seal(String name) {
        Path file = path().resolve(name);
        try {
            WholeFile.sync(file);
            return Seal.of(file);
        } catch (IOException e) {
            throw Fault.failed(file + " cannot be written", e);
        }
    }

    /** Of everything in it. */
    default List<String> names() {
        try (Stream<Path> files = Files.list(path())) {
            return files.map(file -> String.valueOf(file.getFileName())).toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw Fault.failed(path() + " cannot be read", e);
        }
    }

    /** A manifest is written before the first data file. Taking its loss for "no history" would have them all deleted. */
    private M withoutManifest() {
        if (names().stream().noneMatch(dataNames().asMatchPredicate())) {
            return empty();
        }
        return manifestFile()
                .read()
                .orElseThrow(() -> Fault.failed(manifestFile().file()
                        + " is missing; restore it from a backup, or move its folder away to start afresh."));
    }
}
