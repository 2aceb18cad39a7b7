package org.batchdeck.connector.store.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.store.internal.engine.Dialect;

/** A cluster's history as one commit left it. */
public record Edition(ClusterFolder folder, Manifest manifest) {
    /** SQL for the rows of these files, of which there must be some. */
    public String rows(List<DataFile> files) {
        return Dialect.files(files.stream().map(this::path).toList());
    }

    /** A quick look, for after a query: an engine may give no rows for a missing file, rather than fail. */
    public void requirePresent(List<DataFile> files) {
        requireSound(files.stream()
                .filter(file -> path(file).toFile().length() != file.seal().bytes())
                .toList());
    }

    /** Reads every byte. */
    public void requireSound(List<DataFile> files) {
        List<String> faults = faults(files);
        if (!faults.isEmpty()) {
            throw Fault.failed(faults.getFirst());
        }
    }

    List<String> faults(List<DataFile> files) {
        List<String> faults = new ArrayList<>();
        for (DataFile file : files) {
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
    boolean overtaken() {
        List<DataFile> gone = manifest.files().stream()
                .filter(file -> Files.notExists(path(file)))
                .toList();
        return !folder.latest().manifest().files().containsAll(gone);
    }

    private Path path(DataFile file) {
        return folder.path().resolve(file.name());
    }
}
