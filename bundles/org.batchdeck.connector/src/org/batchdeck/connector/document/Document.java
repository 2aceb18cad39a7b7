package org.batchdeck.connector.document;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.cluster.Upstream;
import org.batchdeck.connector.team.TeamLink;

/**
 * One document. Any number of threads and processes may use it at once.
 *
 * @param <T> its content
 */
public final class Document<T extends Record> {
    /** A file lock belongs to the whole process, so its threads must take turns by other means. */
    private static final Object TURN = new Object();

    private final String name;
    private final Class<T> type;
    private final JsonFile<Saved> json;
    private final T empty;
    private final Supplier<Upstream> upstream;

    record Saved(String author, Instant time, JsonNode content) {}

    Document(Path folder, String name, Class<T> type, int format, T empty, Supplier<Upstream> upstream) {
        this.name = name;
        this.type = type;
        this.empty = empty;
        this.upstream = upstream;
        json = new JsonFile<>(folder.resolve(name + ".json"), Saved.class, format);
    }

    public T read() {
        return json.read().map(saved -> json.valueOf(saved.content(), type)).orElse(empty);
    }

    /**
     * Rewrites it from what it holds at that moment, with no other change in between.
     *
     * @param edit throws a {@link Fault} if it finds that someone else has changed the same thing meanwhile. It may be
     *     called more than once.
     */
    public void change(UnaryOperator<T> edit) {
        Consumer<Path> write = file -> new JsonFile<>(file, Saved.class, json.format())
                .write(new Saved(Home.person(), Instant.now(), JsonFile.treeOf(edit.apply(read()))));
        if (!upstream.get().sends(name, write)) {
            locked(json.file(), () -> {
                write.accept(json.file());
                return true;
            });
        }
    }

    /** Takes a whole file from a mirror, unless the one here no longer has the fingerprint that was seen there. */
    public static boolean replace(Path file, String seen, byte[] content) {
        return locked(file, () -> {
            boolean unchanged = fingerprint(file).equals(seen);
            if (unchanged) {
                WholeFile.write(file, out -> out.write(content));
            }
            return unchanged;
        });
    }

    /** A file's SHA-256, or "none". */
    public static String fingerprint(Path file) {
        try {
            return fingerprint(Files.readAllBytes(file));
        } catch (NoSuchFileException e) {
            return "none";
        } catch (IOException e) {
            throw Fault.failed(file + " cannot be read", e);
        }
    }

    public static String fingerprint(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean locked(Path file, BooleanSupplier work) {
        Path folder = Objects.requireNonNull(file.getParent());
        TeamLink link = new TeamLink(folder);
        link.requireWritable();
        synchronized (TURN) {
            try (FileChannel lock = FileChannel.open(
                    Files.createDirectories(folder).resolve(".lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE)) {
                lock.lock();
                return work.getAsBoolean();
            } catch (IOException e) {
                throw Fault.failed(file + " cannot be written", e);
            } finally {
                link.share();
            }
        }
    }
}
