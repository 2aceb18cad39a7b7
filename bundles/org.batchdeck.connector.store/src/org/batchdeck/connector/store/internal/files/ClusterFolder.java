package org.batchdeck.connector.store.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.WholeFile;

/** One cluster's files. Reading it takes no lock and creates nothing. */
public record ClusterFolder(Path path) {
    public String cluster() {
        return String.valueOf(path.getFileName());
    }

    /** The history as the last commit left it. */
    public Edition latest() {
        return new Edition(this, manifestFile().read().orElseGet(this::withoutManifest));
    }

    /**
     * Reads the latest editions of some folders, and starts again if a writer has meanwhile deleted one of their files.
     */
    public static <T> T read(List<ClusterFolder> folders, Function<List<Edition>, T> reader) {
        while (true) {
            List<Edition> editions = folders.stream().map(ClusterFolder::latest).toList();
            try {
                return reader.apply(editions);
            } catch (Fault fault) {
                if (fault.isBadInput()) {
                    throw fault;
                }
                if (editions.stream().noneMatch(Edition::overtaken)) {
                    editions.forEach(
                            edition -> edition.requireSound(edition.manifest().files()));
                    throw fault;
                }
            }
        }
    }

    /** A sentence for each fault. */
    public List<String> check() {
        try {
            while (true) {
                Edition edition = latest();
                List<String> faults = edition.faults(edition.manifest().files());
                if (faults.isEmpty() || !edition.overtaken()) {
                    return faults;
                }
            }
        } catch (Fault fault) {
            return List.of(fault.sentence());
        }
    }

    /** Puts a newly written file on the disk for good. */
    public Seal seal(String name) {
        Path file = path.resolve(name);
        try {
            WholeFile.sync(file);
            return Seal.of(file);
        } catch (IOException e) {
            throw Fault.failed(file + " cannot be written", e);
        }
    }

    JsonFile<Manifest> manifestFile() {
        return new JsonFile<>(path.resolve("manifest.json"), Manifest.class, Manifest.FORMAT);
    }

    List<String> names() {
        try (Stream<Path> files = Files.list(path)) {
            return files.map(file -> String.valueOf(file.getFileName())).toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw Fault.failed(path + " cannot be read", e);
        }
    }

    /** A manifest is written before the first data file. Taking its loss for "no history" would have them all deleted. */
    private Manifest withoutManifest() {
        if (names().stream().noneMatch(DataFile.NAME.asMatchPredicate())) {
            return Manifest.EMPTY;
        }
        return manifestFile()
                .read()
                .orElseThrow(() -> Fault.failed(manifestFile().file()
                        + " is missing; restore it from a backup, or move its folder away to start afresh."));
    }
}
