package org.batchdeck.connector.store.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.store.internal.files.ClusterFolder;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A fresh home and store for each test or property. */
abstract class StoreFixture {
    Path home;
    ParquetStore store;
    Site site;

    /** How far the store's clock is ahead. */
    volatile Duration later = Duration.ZERO;

    private int sites;

    @BeforeEach
    @BeforeProperty
    void open() throws IOException {
        home = Files.createTempDirectory("store-test");
        store = new ParquetStore(new Home(home), () -> Instant.now().plus(later));
        site = new Site(store, "alpha");
    }

    @AfterEach
    @AfterProperty
    void discard() throws IOException {
        store.close();
        try (Stream<Path> files = Files.walk(home)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }

    Site freshSite() {
        return new Site(store, "site" + sites++);
    }

    Path folder() {
        return home.resolve("store/alpha");
    }

    /** On disk, whether live or not. */
    List<Path> dataFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder())) {
            return files.filter(file -> file.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
        }
    }

    List<DataFile> liveFiles() {
        return new ClusterFolder(folder()).latest().manifest().files();
    }
}
