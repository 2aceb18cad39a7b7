package org.batchdeck.connector.driver;

import java.io.IOException;
import java.io.Reader;
import java.time.ZoneId;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/** Reads one kind of accounting log, as a stream. */
public interface LogFormat {
    /** What {@code import --input-format} takes, such as {@code sacct}. */
    String id();

    /** Whether a log that starts with this text (64 KiB at most, perhaps cut mid-line) is in this format. */
    boolean recognizes(String head, Options options);

    /**
     * Reads a whole log. A bad record goes to the sink as rejected, and reading goes on.
     *
     * @throws Fault as bad input, when the log as a whole cannot be read; the caller names the file
     */
    void read(Reader log, Options options, Sink sink) throws IOException;

    /**
     * What the user said about a log.
     *
     * @param zone of times that carry none; null leaves it to the format
     * @param columns the fields of a log with no header; empty when not given
     */
    record Options(@Nullable ZoneId zone, List<String> columns) {
        public static final Options NONE = new Options(null, List.of());
    }

    /** Why a sound record is not an attempt to keep. */
    enum Skip {
        STEP,
        NOT_ENDED
    }

    /** Receives what a log holds. */
    interface Sink {
        /** An attempt that has ended. */
        void attempt(Attempt attempt);

        void skipped(Skip why);

        /** @param cause a clause with no full stop, such as {@code End "x" is not a time} */
        void rejected(long line, String cause);

        /** A sentence about an assumption that the user should check, such as the time zone. */
        void note(String sentence);

        /** The size of the machine, where the log tells it. */
        default void machine(Resources installed) {}
    }
}
