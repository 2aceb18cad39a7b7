package org.batchdeck.simulator.internal.demo;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.Era;

/** The moment at which a home's demo was first used, with the offset from UTC that its users then keep. */
record Start(OffsetDateTime moment) {
    private static final String FOLDER = "start";
    private static final String FILE = "time";
    private static final long DAY = 86_400;
    private static final long HISTORY = 90 * DAY;
    /** Longer than any job runs, so that nothing of the empty machine shows at the start. */
    private static final long SINCE_MAINTENANCE = 5 * DAY;

    private static final long BETWEEN_MAINTENANCES = 28 * DAY;
    private static final long MAINTENANCE = 4 * 3600;

    /** The start that is kept in the folder. If there is none, the first process to propose one wins. */
    static Start fix(Path demoFolder, OffsetDateTime proposed) {
        Path file = demoFolder.resolve(FOLDER).resolve(FILE);
        try {
            if (!Files.exists(file)) {
                propose(demoFolder, proposed.withNano(0));
            }
            return new Start(OffsetDateTime.parse(Files.readString(file).strip()));
        } catch (DateTimeParseException | CharacterCodingException e) {
            throw Fault.failed(
                    file
                            + " is damaged: it should hold the time at which the demo was first used, such as 2026-03-01T09:30+01:00.");
        } catch (IOException e) {
            throw Fault.failed("The demo's start cannot be kept in " + file, e);
        }
    }

    /** Renaming a file would replace a rival's. Renaming a folder onto one that holds a file fails, everywhere. */
    private static void propose(Path demoFolder, OffsetDateTime moment) throws IOException {
        Path place = demoFolder.resolve(FOLDER);
        Path draft = Files.createTempDirectory(demoFolder, ".");
        try {
            WholeFile.sync(Files.writeString(draft.resolve(FILE), moment + "\n"));
            Files.move(draft, place, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(draft.resolve(FILE));
            Files.delete(draft);
            if (!Files.exists(place.resolve(FILE))) {
                throw e;
            }
        }
    }

    /** From the beginning of history to the last maintenance. The one between them spares the graphs' replay most of that time. */
    List<Era> past() {
        long between = present().from() - BETWEEN_MAINTENANCES;
        return List.of(
                new Era(moment.toEpochSecond() - HISTORY, between - MAINTENANCE, 100_000, zoneSeconds()),
                new Era(between, present().from() - MAINTENANCE, 300_000, zoneSeconds()));
    }

    /** From the last maintenance on. Its job ids lie well above the past's. */
    Era present() {
        return new Era(moment.toEpochSecond() - SINCE_MAINTENANCE, Simulation.NEVER, 420_000, zoneSeconds());
    }

    /** The earliest moment that the demo shows, however far back the clock is set. */
    long earliest() {
        return moment.toEpochSecond() - DAY;
    }

    private int zoneSeconds() {
        return moment.getOffset().getTotalSeconds();
    }
}
