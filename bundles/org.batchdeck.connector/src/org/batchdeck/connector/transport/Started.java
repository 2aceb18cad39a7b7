package org.batchdeck.connector.transport;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A program under way, here or elsewhere, and the waiting for its end. */
abstract class Started {
    private final InputStream out;
    private final InputStream errors;

    Started(InputStream out, InputStream errors) {
        this.out = out;
        this.errors = errors;
    }

    /**
     * Asked once both streams have been read to their ends.
     *
     * @param said what was on the error stream
     * @throws Unfinished when the streams ended before the program did
     */
    abstract int status(long deadline, String said) throws InterruptedException, TimeoutException, Unfinished;

    /** Ends a program whose end was not seen. */
    abstract void stop();

    final <T> Ended<T> await(String name, Duration limit, Transport.Parser<T> parser) throws Unfinished {
        Future<String> complaints = drain(errors, Started::beginningOf);
        Future<T> parsed = drain(out, parser);
        long deadline = System.nanoTime() + limit.toNanos();
        Ended<T> ended = null;
        try {
            awaitEnd(parsed, deadline);
            awaitEnd(complaints, deadline);
            String said = textOf(complaints);
            ended = new Ended<>(status(deadline, said), parsed, said);
            return ended;
        } catch (TimeoutException e) {
            throw new Unfinished(name + " gave no answer within " + limit.toSeconds() + " s.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Unfinished(name + " was cancelled.");
        } finally {
            if (ended == null) {
                stop();
            }
        }
    }

    static String beginningOf(Reader stream) throws IOException {
        StringWriter start = new StringWriter();
        IOUtils.copyLarge(stream, start, 0, Output.KEPT);
        return start.toString();
    }

    static String textOf(Future<String> drained) {
        return drained.state() == Future.State.SUCCESS ? drained.resultNow() : "";
    }

    private static void awaitEnd(Future<?> future, long deadline) throws InterruptedException, TimeoutException {
        try {
            future.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            // The future keeps its failure, for when the exit status is known.
        }
    }

    /** On a thread of its own, because a read from a pipe can be neither interrupted nor given a limit. */
    private static <T> Future<T> drain(InputStream stream, Transport.Parser<T> parser) {
        FutureTask<T> task = new FutureTask<>(() -> {
            try (stream) {
                try {
                    // A parser may close its reader, but the rest must still be read.
                    return parser.parse(new BufferedReader(
                            new InputStreamReader(CloseShieldInputStream.wrap(stream), StandardCharsets.UTF_8)));
                } finally {
                    stream.transferTo(OutputStream.nullOutputStream());
                }
            }
        });
        Thread.ofPlatform().daemon().name("batchdeck-pipe").start(task);
        return task;
    }
}
