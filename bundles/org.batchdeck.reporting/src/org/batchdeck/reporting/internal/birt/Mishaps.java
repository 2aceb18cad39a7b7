package org.batchdeck.reporting.internal.birt;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;

/** Gathers, while it is open, the errors that BIRT only logs before it carries on without a chart, an image or a table. */
final class Mishaps extends Handler implements AutoCloseable {
    private final Logger birt = Logger.getLogger("org.eclipse.birt");
    private final List<Throwable> errors = new CopyOnWriteArrayList<>();

    Mishaps() {
        birt.addHandler(this);
    }

    @Override
    public void publish(LogRecord entry) {
        // BIRT also reads the machine's own fonts, and a damaged one is no reason to fail.
        if (entry.getLevel().intValue() >= Level.WARNING.intValue()
                && !String.valueOf(entry.getLoggerName()).contains(".pdf.font.")) {
            errors.add(Objects.requireNonNullElseGet(
                    entry.getThrown(), () -> new IllegalStateException(new SimpleFormatter().formatMessage(entry))));
        }
    }

    /** The first of those that BIRT reported, else the first that it logged. */
    Optional<Throwable> first(List<?> reported) {
        return Stream.concat(reported.stream().map(Throwable.class::cast), errors.stream())
                .findFirst();
    }

    @Override
    public void flush() {
        // Nothing is buffered.
    }

    @Override
    public void close() {
        birt.removeHandler(this);
    }
}
