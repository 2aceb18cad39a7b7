package org.batchdeck.connector.transport;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.IOUtils;
import org.batchdeck.connector.Fault;
import org.jspecify.annotations.Nullable;

/** Runs programs on this machine, from a command folder or else the PATH. An absolute path is run as it is. */
public final class LocalTransport implements Transport {

    private final @Nullable Path bin;

    public LocalTransport(@Nullable Path bin) {
        this.bin = bin;
    }

    private record Ended<T>(int status, Future<T> parsed, String errors) {}

    @Override
    public <T> T read(Call call, Parser<T> parser) {
        try {
            Ended<T> ended = await(call, parser);
            if (ended.status() != 0) {
                throw failure(call, ended.status(), ended.errors());
            }
            if (ended.parsed().state() == Future.State.FAILED) {
                Throwable thrown = ended.parsed().exceptionNow();
                throw thrown instanceof Fault fault
                        ? fault
                        : Fault.failed("The answer of " + call.program() + " cannot be read", thrown);
            }
            return ended.parsed().resultNow();
        } catch (Unfinished e) {
            throw Fault.failed(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public Output run(Call call) throws Unfinished {
        Ended<String> ended = await(call, LocalTransport::beginningOf);
        return new Output(
                ended.status(),
                ended.parsed().state() == Future.State.SUCCESS ? ended.parsed().resultNow() : "",
                ended.errors());
    }

    private <T> Ended<T> await(Call call, Parser<T> parser) throws Unfinished {
        Process process = start(call);
        Future<String> errors = drain(process.errorReader(StandardCharsets.UTF_8), LocalTransport::beginningOf);
        Future<T> parsed = drain(process.inputReader(StandardCharsets.UTF_8), parser);
        long deadline = System.nanoTime() + call.limit().toNanos();
        try {
            for (Future<?> part : List.of(process.onExit(), errors, parsed)) {
                awaitEnd(part, deadline);
            }
            return new Ended<>(
                    process.exitValue(), parsed, errors.state() == Future.State.SUCCESS ? errors.resultNow() : "");
        } catch (TimeoutException e) {
            throw new Unfinished(
                    call.program() + " gave no answer within " + call.limit().toSeconds() + " s.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Unfinished(call.program() + " was cancelled.");
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.toHandle().destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    private Process start(Call call) {
        List<String> arguments = new ArrayList<>(call.arguments());
        if (bin != null) {
            if (!Files.isDirectory(bin)) {
                throw Fault.failed("The command folder " + bin + " does not exist.");
            }
            // Never the PATH's instead: its commands may well talk to another cluster.
            arguments.set(0, bin.resolve(call.program()).toString());
        }
        ProcessBuilder builder = new ProcessBuilder(arguments);
        builder.environment().keySet().removeIf(name -> call.cleared().stream().anyMatch(name::startsWith));
        builder.environment().putAll(call.environment());
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            return process;
        } catch (IOException e) {
            throw Fault.failed(call.program() + " is missing or cannot be run "
                    + (bin == null ? "from the PATH." : "from " + bin + "."));
        }
    }

    private static Fault failure(Call call, int status, String errors) {
        // The last line is the verdict; those before it are usually warnings.
        return errors.isBlank()
                ? Fault.failed(call.program() + " failed with exit status " + status + ".")
                : Fault.failed(
                        call.program() + " failed",
                        new IOException(errors.strip().lines().toList().getLast()));
    }

    private static String beginningOf(Reader stream) throws IOException {
        StringWriter start = new StringWriter();
        IOUtils.copyLarge(stream, start, 0, Output.KEPT);
        return start.toString();
    }

    private static void awaitEnd(Future<?> future, long deadline) throws InterruptedException, TimeoutException {
        try {
            future.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            // The future keeps its failure, for when the exit status is known.
        }
    }

    /** On a thread of its own, because a read from a pipe can be neither interrupted nor given a limit. */
    private static <T> Future<T> drain(Reader stream, Parser<T> parser) {
        FutureTask<T> task = new FutureTask<>(() -> {
            try (stream) {
                try {
                    return parser.parse(stream);
                } finally {
                    stream.transferTo(Writer.nullWriter());
                }
            }
        });
        Thread.ofPlatform().daemon().name("batchdeck-pipe").start(task);
        return task;
    }
}
