package org.batchdeck.connector.cluster;

import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.diagnosis.LogLevel;
import org.batchdeck.connector.diagnosis.Redaction;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Unfinished;
import org.jspecify.annotations.Nullable;

/** The latest commands run for one cluster by this process, with how each went. */
public final class Journal {
    private static final int ENTRIES = 500;
    private static final int START = 2000;
    /** Characters of output over all entries. Beyond it, the oldest reads keep only their start. */
    private static final int TEXT_KEPT = 8 * Output.KEPT;

    private final String cluster;
    private final Function<Call, String> lineFor;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Read> reads = new CopyOnWriteArrayList<>();
    private final Map<String, Tally> tallies = new HashMap<>();
    private long count;

    /**
     * All of this process's requests to one service.
     *
     * @param trouble what the latest one failed with; null when it did not
     */
    public record Tally(
            long requests,
            long failures,
            double seconds,
            double longestSeconds,
            @Nullable String trouble) {
        public static final Tally NONE = new Tally(0, 0, 0, 0, null);

        public @Nullable Double meanSeconds() {
            return requests == 0 ? null : seconds / requests;
        }

        private Tally then(Tally next) {
            return new Tally(
                    requests + next.requests,
                    failures + next.failures,
                    seconds + next.seconds,
                    Math.max(longestSeconds, next.longestSeconds),
                    next.trouble);
        }
    }

    /**
     * One command.
     *
     * @param status null when it did not start, or its end was not seen
     * @param whole false when only the start of what it printed is kept
     */
    public record Entry(
            long number,
            Instant time,
            boolean change,
            String command,
            @Nullable Integer status,
            double seconds,
            String out,
            String errors,
            boolean whole) {
        /** With only the start of each text. */
        public Entry brief() {
            return new Entry(
                    number,
                    time,
                    change,
                    startOf(command),
                    status,
                    seconds,
                    startOf(out),
                    startOf(errors),
                    whole && Math.max(out.length(), errors.length()) <= START);
        }

        private int length() {
            return command.length() + out.length() + errors.length();
        }

        private static String startOf(String text) {
            return text.length() <= START ? text : text.substring(0, START - 1) + "…";
        }
    }

    /** A command under way that only reads, and so may be stopped. */
    public static final class Read {
        private final String command;
        private final Instant since = Instant.now();
        private final Thread thread = Thread.currentThread();
        private boolean stopped;
        private boolean ended;

        private Read(String command) {
            this.command = command;
        }

        public String command() {
            return command;
        }

        public Instant since() {
            return since;
        }

        /** Whoever waits for it gets a fault. */
        public synchronized void stop() {
            if (!ended) {
                stopped = true;
                thread.interrupt();
            }
        }

        /** The interruption must not reach what the thread does next. */
        private synchronized void end() {
            ended = true;
            if (stopped) {
                Thread.interrupted();
            }
        }
    }

    @FunctionalInterface
    interface Change {
        Output run() throws Unfinished;
    }

    Journal(String cluster, Function<Call, String> lineFor) {
        this.cluster = cluster;
        this.lineFor = lineFor;
    }

    /** Newest first. */
    public synchronized List<Entry> entries() {
        return List.copyOf(entries.reversed());
    }

    /** @param service as {@code Driver.serviceOf} or {@code Source.service} gives it */
    public synchronized Tally tally(String service) {
        return tallies.getOrDefault(service, Tally.NONE);
    }

    /** Counts a request that began at this time of the monotonic clock, and has just ended. */
    synchronized void count(String service, long began, @Nullable String trouble) {
        double seconds = (System.nanoTime() - began) / 1e9;
        tallies.merge(service, new Tally(1, trouble == null ? 0 : 1, seconds, seconds, trouble), Tally::then);
    }

    /** For a request that was counted when it ended, and whose answer then turned out to be a complaint. */
    synchronized void failed(String service, String trouble) {
        tallies.computeIfPresent(
                service, (id, tally) -> tally.trouble() == null ? tally.then(new Tally(0, 1, 0, 0, trouble)) : tally);
    }

    public List<Read> underWay() {
        return List.copyOf(reads);
    }

    /** A transport whose reads are noted here. It cannot run changes, so a driver has no way around the one path. */
    Transport reading(Transport transport, UnaryOperator<Call> limiting, Function<Call, String> serviceOf) {
        return new Transport() {
            @Override
            public Output ask(Call call) {
                return noted(
                        call,
                        serviceOf.apply(call),
                        () -> transport.ask(limiting.apply(call)),
                        output -> output,
                        () -> "");
            }

            @Override
            public <T> T read(Call call, Parser<T> parser) {
                StringBuffer copy = new StringBuffer();
                return noted(
                        call,
                        serviceOf.apply(call),
                        () -> transport.read(limiting.apply(call), output -> parser.parse(copying(output, copy))),
                        value -> new Output(0, copy.toString(), ""),
                        copy::toString);
            }
        };
    }

    Output changing(Call call, String service, Change change) throws Unfinished {
        long began = System.nanoTime();
        try {
            Output output = change.run();
            count(service, began, null);
            note(call, true, began, output.status(), output.out(), output.errors());
            return output;
        } catch (Fault | Unfinished e) {
            count(service, began, String.valueOf(e.getMessage()));
            note(call, true, began, null, "", String.valueOf(e.getMessage()));
            throw e;
        }
    }

    private <T> T noted(
            Call call, String service, Supplier<T> work, Function<T, Output> printed, Supplier<String> soFar) {
        long began = System.nanoTime();
        Read read = new Read(lineFor.apply(call));
        reads.add(read);
        try {
            T value = work.get();
            Output output = printed.apply(value);
            count(service, began, null);
            note(call, false, began, output.status(), output.out(), output.errors());
            return value;
        } catch (Fault fault) {
            count(service, began, fault.sentence());
            note(call, false, began, null, soFar.get(), fault.sentence());
            throw fault;
        } finally {
            reads.remove(read);
            read.end();
        }
    }

    /** Never what a command printed, which may be a job's script or environment. */
    private void log(Entry entry) {
        (entry.change() || entry.status() == null ? LogLevel.INFO : LogLevel.COMMANDS)
                .log(
                        Journal.class,
                        () -> Words.oneLine(cluster + ": " + Redaction.of(entry.command()))
                                + (entry.status() == null ? " failed" : " ended with " + entry.status()) + " after "
                                + entry.seconds() + " s"
                                + (entry.status() == null ? ". " + entry.errors() : ""));
        LogLevel.TRACE.log(
                Journal.class,
                () -> "It printed " + Words.count(entry.out().length(), "character") + ", and "
                        + entry.errors().length() + " as errors");
    }

    private static Reader copying(Reader output, StringBuffer copy) {
        return new Reader() {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                int got = output.read(buffer, offset, length);
                copy.append(buffer, offset, Math.clamp(got, 0, Output.KEPT - copy.length()));
                return got;
            }

            @Override
            public void close() throws IOException {
                output.close();
            }
        };
    }

    private synchronized void note(
            Call call, boolean change, long began, @Nullable Integer status, String out, String errors) {
        Duration took = Duration.ofNanos(System.nanoTime() - began);
        entries.add(new Entry(
                ++count,
                Instant.now().minus(took),
                change,
                lineFor.apply(call),
                status,
                took.toMillis() / 1000.0,
                out.stripTrailing(),
                errors.strip(),
                Math.max(out.length(), errors.length()) < Output.KEPT));
        log(entries.getLast());
        // Polling would otherwise soon push out the changes, which are what people look for.
        if (entries.size() > ENTRIES) {
            entries.remove(entries.stream()
                    .filter(entry -> !entry.change())
                    .findFirst()
                    .orElse(entries.getFirst()));
        }
        int excess = entries.stream().mapToInt(Entry::length).sum() - TEXT_KEPT;
        for (boolean changes : new boolean[] {false, true}) {
            for (int index = 0; excess > 0 && index < entries.size() - 1; index++) {
                Entry old = entries.get(index);
                if (old.change() == changes) {
                    entries.set(index, old.brief());
                    excess -= old.length() - entries.get(index).length();
                }
            }
        }
    }
}
