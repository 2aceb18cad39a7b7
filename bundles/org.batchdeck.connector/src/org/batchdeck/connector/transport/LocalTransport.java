package org.batchdeck.connector.transport;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.internal.link.Pipes;
import org.jspecify.annotations.Nullable;

/** Runs programs on this machine, from a command folder or else the PATH. An absolute path is run as it is. */
public final class LocalTransport extends ProgramTransport {

    private final @Nullable Path bin;
    private volatile boolean closed;

    public LocalTransport(@Nullable Path bin) {
        this.bin = bin;
    }

    @Override
    <T> Ended<T> await(Call call, Parser<T> parser) throws Unfinished {
        Process process = start(call);
        return new Started(process.getInputStream(), process.getErrorStream()) {
            @Override
            int status(long deadline, String said) throws InterruptedException, TimeoutException {
                if (!process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                    throw new TimeoutException();
                }
                return process.exitValue();
            }

            @Override
            void stop() {
                Pipes.end(process);
            }
        }.await(call.program(), call.limit(), parser);
    }

    @Override
    public void close() {
        closed = true;
    }

    private Process start(Call call) {
        if (closed) {
            throw closed();
        }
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
            throw missing(call, bin);
        }
    }
}
