package org.batchdeck.connector.diagnosis;

import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;

/** How much is logged. Each level adds to those before it. */
public enum LogLevel implements Status {
    OFF(Level.OFF),
    ERROR(Level.SEVERE),
    WARNING(Level.WARNING),
    INFO(Level.INFO),
    /** Every command that a scheduler is given. */
    COMMANDS(Level.CONFIG),
    DEBUG(Level.FINE),
    TRACE(Level.ALL);

    private final Level least;

    LogLevel(Level least) {
        this.least = least;
    }

    public static LogLevel parse(String word) {
        return Words.choose("log level", word, LogLevel.class);
    }

    static LogLevel of(Level level) {
        return Stream.of(values())
                .filter(one -> one != OFF && one.admits(level))
                .findFirst()
                .orElse(TRACE);
    }

    /** The message is made only if it is wanted. */
    public void log(Class<?> from, Supplier<String> message) {
        Logger.getLogger(from.getName()).log(this == TRACE ? Level.FINER : least, message);
    }

    @Override
    public Tone tone() {
        return this == ERROR ? Tone.BAD : this == WARNING ? Tone.WARNING : Tone.NEUTRAL;
    }

    boolean admits(Level level) {
        return level.intValue() >= least.intValue();
    }

    /** Even with the log off, others listen for warnings, such as a report for its engine's. */
    Level forLogger() {
        return compareTo(WARNING) < 0 ? Level.WARNING : least;
    }
}
