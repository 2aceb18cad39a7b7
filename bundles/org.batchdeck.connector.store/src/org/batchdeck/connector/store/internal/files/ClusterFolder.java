package org.batchdeck.connector.store.internal.files;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.driver.Profile;

/** The files of one cluster's attempts. */
public record ClusterFolder(Path path) implements Folder<Manifest> {
    /** A profile accepts only names that are safe as a folder's. */
    public static ClusterFolder of(Home home, String cluster) {
        return new ClusterFolder(
                home.root().toAbsolutePath().resolve("store").resolve(new Profile(cluster, null, null).name()));
    }

    /** Reads the latest editions of some folders, as {@link Version#read} does. */
    public static <T> T read(List<ClusterFolder> folders, Function<List<Edition>, T> reader) {
        return Version.read(() -> folders.stream().map(ClusterFolder::latest).toList(), reader);
    }

    public String cluster() {
        return String.valueOf(path.getFileName());
    }

    /** The history as the last commit left it. */
    public Edition latest() {
        return version(manifest());
    }

    @Override
    public Edition version(Manifest manifest) {
        return new Edition(this, manifest);
    }

    @Override
    public JsonFile<Manifest> manifestFile() {
        return new JsonFile<>(path.resolve("manifest.json"), Manifest.class, Manifest.FORMAT);
    }

    @Override
    public Manifest empty() {
        return Manifest.EMPTY;
    }

    @Override
    public Pattern dataNames() {
        return DataFile.NAME;
    }

    @Override
    public List<DataFile> files(Manifest manifest) {
        return manifest.files();
    }

    @Override
    public Map<String, Long> retired(Manifest manifest) {
        return manifest.retired();
    }

    @Override
    public Manifest withRetired(Manifest manifest, Map<String, Long> retired) {
        return manifest.withRetired(retired);
    }
}
