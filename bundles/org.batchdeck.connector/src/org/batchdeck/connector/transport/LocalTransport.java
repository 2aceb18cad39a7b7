package org.batchdeck.connector.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.batchdeck.connector.Fault;
import org.jspecify.annotations.Nullable;

/** Runs programs on this machine, from a command folder or else the PATH. An absolute path is run as it is. */
public final class LocalTransport implements Transport {
    private static final int ERROR_BYTES_KEPT = 8192;

    private final @Nullable Path bin;

    public LocalTransport(@Nullable Path bin) {
        this.bin = bin;
    }

    @Override
    public <T> T read(Call call, Parser<T> parser) {
        Process process = start(call);
        Future<String> errors = inBackground(() -> errorsOf(process));
        // Parsed on another thread, because a read from a pipe can be neither interrupted nor given a limit.
        Future<T> parsed = inBackground(() -> {
            try (Reader output = process.inputReader(StandardCharsets.UTF_8)) {
                try {
                    return parser.parse(output);
                } finally {
                    output.transferTo(Writer.nullWriter());
                }
            }
        });
        long deadline = System.nanoTime() + call.limit().toNanos();
        try {
            int status = within(deadline, process.onExit()).exitValue();
            if (status != 0) {
                throw failure(call, status, within(deadline, errors));
            }
            return within(deadline, parsed);
        } catch (TimeoutException e) {
            throw Fault.failed(
                    call.program() + " gave no answer within " + call.limit().toSeconds() + " s.");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Fault fault
                    ? fault
                    : Fault.failed(
                            "The answer of " + call.program() + " cannot be read",
                            Objects.requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Fault.failed(call.program() + " was cancelled.");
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

    private static String errorsOf(Process process) throws IOException {
        try (InputStream errors = process.getErrorStream()) {
            byte[] head = errors.readNBytes(ERROR_BYTES_KEPT);
            errors.transferTo(OutputStream.nullOutputStream());
            return new String(head, StandardCharsets.UTF_8);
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

    private static <T> T within(long deadline, Future<T> future)
            throws InterruptedException, ExecutionException, TimeoutException {
        return future.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread.ofPlatform().daemon().name("batchdeck-pipe").start(task);
        return task;
    }
}
