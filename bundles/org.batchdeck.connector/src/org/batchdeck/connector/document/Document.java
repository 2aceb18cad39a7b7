package org.batchdeck.connector.document;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;

/**
 * One document. Any number of threads and processes may use it at once.
 *
 * @param <T> its content
 */
public final class Document<T extends Record> {
    /** A file lock belongs to the whole process, so its threads must take turns by other means. */
    private static final Object TURN = new Object();

    private final Path file;
    private final Class<T> type;
    private final JsonFile<Saved> json;
    private final T empty;

    record Saved(String author, Instant time, JsonNode content) {}

    Document(Path file, Class<T> type, int format, T empty) {
        this.file = file;
        this.type = type;
        this.empty = empty;
        json = new JsonFile<>(file, Saved.class, format);
    }

    public T read() {
        return json.read().map(saved -> json.valueOf(saved.content(), type)).orElse(empty);
    }

    /**
     * Rewrites it under a lock, from what it holds at that moment.
     *
     * @param edit throws a {@link Fault} if it finds that someone else has changed the same thing meanwhile
     */
    public void change(UnaryOperator<T> edit) {
        synchronized (TURN) {
            try {
                Files.createDirectories(Objects.requireNonNull(file.getParent()));
                try (FileChannel lock = FileChannel.open(
                        file.resolveSibling(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    lock.lock();
                    json.write(new Saved(Home.person(), Instant.now(), JsonFile.treeOf(edit.apply(read()))));
                }
            } catch (IOException e) {
                throw Fault.failed(file + " cannot be written", e);
            }
        }
    }
}
