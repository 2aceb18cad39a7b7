package org.batchdeck.connector.task;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.batchdeck.connector.Fault;
import org.jspecify.annotations.Nullable;

/** Locks on files, against other threads and processes. The system releases them when their process dies. */
public final class Locks {
    /** Closing any channel to a file releases the whole process's lock on it, so only one is ever opened. */
    private final Set<Path> held = ConcurrentHashMap.newKeySet();

    /** A lock, until it is closed. */
    public interface Held extends AutoCloseable {
        @Override
        void close();
    }

    /** Empty when another has it. This never waits. */
    public Optional<Held> take(Path folder, String name) {
        try {
            Path file = Files.createDirectories(folder).toRealPath().resolve(name + ".lock");
            return held.add(file) ? lock(file) : Optional.empty();
        } catch (IOException e) {
            throw Fault.failed(folder + " cannot be written", e);
        }
    }

    private Optional<Held> lock(Path file) throws IOException {
        FileChannel channel = null;
        boolean taken = false;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            taken = channel.tryLock() != null;
            FileChannel locked = channel;
            return taken ? Optional.of(() -> release(file, locked)) : Optional.empty();
        } finally {
            if (!taken) {
                release(file, channel);
            }
        }
    }

    private void release(Path file, @Nullable FileChannel channel) {
        IOUtils.closeQuietly(channel);
        held.remove(file);
    }
}
