package org.batchdeck.connector.store.internal.recording;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A fresh home and recordings for each test or property. */
abstract class RecordingsFixture {
    Home home;
    Engine engine;
    ParquetRecordings recordings;

    /** How far the clock is ahead. */
    Duration later = Duration.ZERO;

    @BeforeEach
    @BeforeProperty
    void open() throws IOException {
        home = new Home(Files.createTempDirectory("recordings-test"));
        engine = new Engine(home);
        recordings = new ParquetRecordings(home, engine, () -> Instant.now().plus(later));
    }

    @AfterEach
    @AfterProperty
    void discard() throws IOException {
        engine.close();
        try (Stream<Path> files = Files.walk(home.root())) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        }
    }
}
