package org.batchdeck.connector.cluster;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Shell;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Unfinished;
import org.jspecify.annotations.Nullable;

/** The latest commands run for one cluster by this process, with how each went. */
public final class Journal {
    private static final int ENTRIES = 500;
    private static final int TEXT_KEPT = 2000;

    private final Deque<Entry> entries = new ArrayDeque<>();
    private long count;

    /**
     * One command.
     *
     * @param status null when it did not start, or its end was not seen
     * @param out the start of its output
     */
    public record Entry(
            long number,
            Instant time,
            boolean change,
            String command,
            @Nullable Integer status,
            double seconds,
            String out,
            String errors) {}

    @FunctionalInterface
    interface Change {
        Output run() throws Unfinished;
    }

    /** Newest first. */
    public synchronized List<Entry> entries() {
        return List.copyOf(entries);
    }

    /** A transport whose reads are noted here. It cannot run changes, so a driver has no way around the one path. */
    Transport reading(Transport transport) {
        return new Transport() {
            @Override
            public Output ask(Call call) {
                long began = System.nanoTime();
                try {
                    Output output = transport.ask(call);
                    note(call, false, began, output.status(), output.out(), output.errors());
                    return output;
                } catch (Fault fault) {
                    note(call, false, began, null, "", fault.sentence());
                    throw fault;
                }
            }

            @Override
            public <T> T read(Call call, Parser<T> parser) {
                long began = System.nanoTime();
                StringBuffer start = new StringBuffer();
                try {
                    T value = transport.read(call, output -> parser.parse(copyingStart(output, start)));
                    note(call, false, began, 0, start.toString(), "");
                    return value;
                } catch (Fault fault) {
                    note(call, false, began, null, start.toString(), fault.sentence());
                    throw fault;
                }
            }
        };
    }

    Output changing(Call call, Change change) throws Unfinished {
        long began = System.nanoTime();
        try {
            Output output = change.run();
            note(call, true, began, output.status(), output.out(), output.errors());
            return output;
        } catch (Fault | Unfinished e) {
            note(call, true, began, null, "", String.valueOf(e.getMessage()));
            throw e;
        }
    }

    private static Reader copyingStart(Reader output, StringBuffer start) throws IOException {
        PushbackReader reader = new PushbackReader(output, TEXT_KEPT);
        char[] first = new char[TEXT_KEPT];
        int length = IOUtils.read(reader, first);
        reader.unread(first, 0, length);
        start.append(first, 0, length);
        return reader;
    }

    private synchronized void note(
            Call call, boolean change, long began, @Nullable Integer status, String out, String errors) {
        Duration took = Duration.ofNanos(System.nanoTime() - began);
        entries.addFirst(new Entry(
                ++count,
                Instant.now().minus(took),
                change,
                cut(Shell.quote(call.arguments())),
                status,
                took.toMillis() / 1000.0,
                cut(out),
                cut(errors)));
        if (entries.size() > ENTRIES) {
            // Polling would otherwise soon push out the changes, which are what people look for.
            entries.remove(entries.reversed().stream()
                    .filter(entry -> !entry.change())
                    .findFirst()
                    .orElse(entries.getLast()));
        }
    }

    private static String cut(String text) {
        return text.length() < TEXT_KEPT ? text.strip() : text.substring(0, TEXT_KEPT) + "…";
    }
}
