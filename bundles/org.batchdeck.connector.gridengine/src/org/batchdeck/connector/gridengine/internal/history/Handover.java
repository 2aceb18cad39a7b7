package org.batchdeck.connector.gridengine.internal.history;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.log.Lines;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;

/** Brings a program's lines to the calling thread as they arrive, since the store takes attempts from no other. */
final class Handover {
    private static final int BATCH = 1000;

    private Handover() {}

    /** A last line that has no line break is left out: it is cut off, or still being written. */
    static void wholeLines(Transport transport, Call call, Consumer<String> consumer) {
        BlockingQueue<List<String>> batches = new ArrayBlockingQueue<>(8);
        AtomicBoolean wanted = new AtomicBoolean(true);
        FutureTask<Boolean> reading =
                new FutureTask<>(() -> transport.read(call, output -> send(output, batches, wanted)));
        Thread.ofPlatform().daemon().name("accounting file").start(reading);
        try {
            while (!reading.isDone() || !batches.isEmpty()) {
                List<String> batch = batches.poll(2, TimeUnit.MILLISECONDS);
                if (batch != null) {
                    batch.forEach(consumer);
                }
            }
            reading.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Fault.failed("Reading the accounting file was interrupted.");
        } catch (ExecutionException e) {
            throw Fault.of(Objects.requireNonNullElse(e.getCause(), e));
        } finally {
            wanted.set(false);
            batches.clear();
            reading.cancel(true);
        }
    }

    private static Boolean send(Reader output, BlockingQueue<List<String>> batches, AtomicBoolean wanted)
            throws IOException {
        Lines lines = new Lines(output);
        List<String> batch = new ArrayList<>();
        try {
            for (Lines.Line line = lines.next(); line != null && line.ended() && wanted.get(); line = lines.next()) {
                batch.add(line.text());
                if (batch.size() == BATCH) {
                    batches.put(batch);
                    batch = new ArrayList<>();
                }
            }
            batches.put(batch);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
