package org.batchdeck.connector.store.internal.recording;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.store.internal.files.ClusterFolder;
import org.batchdeck.connector.store.internal.files.Folder;

/** The files of one cluster's recordings. */
public record RecordingFolder(Path path) implements Folder<Catalog> {
    public static RecordingFolder of(Home home, String cluster) {
        return new RecordingFolder(ClusterFolder.of(home, cluster).path().resolve("recordings"));
    }

    @Override
    public Recording version(Catalog manifest) {
        return new Recording(this, manifest);
    }

    @Override
    public JsonFile<Catalog> manifestFile() {
        return new JsonFile<>(path.resolve("manifest.json"), Catalog.class, Catalog.FORMAT);
    }

    @Override
    public Catalog empty() {
        return Catalog.EMPTY;
    }

    @Override
    public Pattern dataNames() {
        return Piece.NAME;
    }

    @Override
    public List<Piece> files(Catalog manifest) {
        return manifest.files();
    }

    @Override
    public Map<String, Long> retired(Catalog manifest) {
        return manifest.retired();
    }

    @Override
    public Catalog withRetired(Catalog manifest, Map<String, Long> retired) {
        return new Catalog(manifest.files(), retired, manifest.observed(), manifest.gauges(), manifest.replay());
    }
}
