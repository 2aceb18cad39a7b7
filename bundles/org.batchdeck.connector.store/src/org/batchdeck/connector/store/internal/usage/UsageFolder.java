package org.batchdeck.connector.store.internal.usage;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.store.internal.files.ClusterFolder;
import org.batchdeck.connector.store.internal.files.Folder;
import org.batchdeck.connector.store.internal.files.Version;

/** The files of one cluster's job samples. */
public record UsageFolder(Path path) implements Folder<UsageFolder.Bales> {
    /** The manifest. */
    public record Bales(List<Bale> files, Map<String, Long> retired) {
        public Bales {
            files = List.copyOf(files);
            retired = Map.copyOf(retired);
        }

        List<Bale> ofImport(int id) {
            return files.stream()
                    .filter(file -> Objects.equals(file.imported(), id))
                    .toList();
        }
    }

    /** The folder as one commit left it. */
    public record State(UsageFolder folder, Bales manifest) implements Version<Bales> {}

    public static UsageFolder of(Home home, String cluster) {
        return in(ClusterFolder.of(home, cluster));
    }

    static UsageFolder in(ClusterFolder cluster) {
        return new UsageFolder(cluster.path().resolve("usage"));
    }

    @Override
    public State version(Bales manifest) {
        return new State(this, manifest);
    }

    @Override
    public JsonFile<Bales> manifestFile() {
        return new JsonFile<>(path.resolve("manifest.json"), Bales.class, 1);
    }

    @Override
    public Bales empty() {
        return new Bales(List.of(), Map.of());
    }

    @Override
    public Pattern dataNames() {
        return Bale.NAME;
    }

    @Override
    public List<Bale> files(Bales manifest) {
        return manifest.files();
    }

    @Override
    public Map<String, Long> retired(Bales manifest) {
        return manifest.retired();
    }

    @Override
    public Bales withRetired(Bales manifest, Map<String, Long> retired) {
        return new Bales(manifest.files(), retired);
    }
}
