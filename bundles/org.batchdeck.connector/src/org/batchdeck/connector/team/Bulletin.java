package org.batchdeck.connector.team;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.Share;
import org.jspecify.annotations.Nullable;

/**
 * The agent's latest snapshot, for others to use instead of asking the scheduler. Each part is a gzip file with a
 * heading and then one record on each line, so that a million jobs stream.
 *
 * @param state the cluster's folder of documents
 */
public record Bulletin(Path state) {
    static final String FILES = "snapshot-*.gz";

    private static final int FORMAT = 1;
    /** The agent publishes each minute, and a mirror adds half of one. */
    private static final Duration FRESH_FOR = Duration.ofSeconds(150);

    /** Who we are to the scheduler is not among them: that differs from one operator to the next. */
    private static final List<Sheet<?, ?>> SHEETS = List.of(
            Sheet.of(Part.JOBS, Job.class),
            Sheet.of(Part.NODES, Node.class),
            Sheet.of(Part.QUEUES, Queue.class),
            Sheet.of(Part.RESERVATIONS, Reservation.class),
            Sheet.of(Part.CREDENTIALS, Credential.class),
            Sheet.of(Part.LIMITS, Limit.class),
            Sheet.of(Part.LICENSES, License.class),
            Sheet.of(Part.SHARES, Share.class),
            new Sheet<>(Part.SCHEDULER, Scheduler.class, List::of, List::getFirst));

    record Heading(
            int format,
            Instant published,
            Instant read,
            @Nullable String partial) {}

    private record Sheet<T, R extends Record>(
            Part<T> part, Class<R> type, Function<T, List<R>> split, Function<List<R>, T> join) {
        static <R extends Record> Sheet<List<R>, R> of(Part<List<R>> part, Class<R> type) {
            return new Sheet<>(part, type, all -> all, List::copyOf);
        }
    }

    /** A part that is unknown is left to grow old, and others then ask the scheduler themselves. */
    public void publish(Snapshot snapshot) {
        try {
            Files.createDirectories(state);
        } catch (IOException e) {
            throw Fault.failed(state + " cannot be written", e);
        }
        SHEETS.forEach(sheet -> publish(sheet, snapshot));
    }

    /** Those that are fresh and can be read. */
    Snapshot read(Set<Part<?>> parts, Instant now) {
        return read(parts, published -> Duration.between(published, now).abs().compareTo(FRESH_FOR) <= 0);
    }

    /** Those that can be read, however old. */
    public Snapshot last(Set<Part<?>> parts) {
        return read(parts, published -> true);
    }

    private Snapshot read(Set<Part<?>> parts, Predicate<Instant> serves) {
        Snapshot snapshot = Snapshot.EMPTY;
        for (Sheet<?, ?> sheet : SHEETS) {
            if (parts.contains(sheet.part)) {
                snapshot = read(sheet, serves, snapshot);
            }
        }
        return snapshot;
    }

    private static String fileOf(Part<?> part) {
        return FILES.replace("*", part.name());
    }

    private <T, R extends Record> void publish(Sheet<T, R> sheet, Snapshot snapshot) {
        snapshot.reading(sheet.part)
                .filter(reading -> reading.failure() == null)
                .ifPresent(reading -> WholeFile.write(state.resolve(fileOf(sheet.part)), out -> {
                    try (Writer lines = new OutputStreamWriter(new GZIPOutputStream(out), StandardCharsets.UTF_8)) {
                        lines.write(
                                JsonFile.textOf(new Heading(FORMAT, Instant.now(), reading.time(), reading.partial())));
                        for (R thing : sheet.split.apply(snapshot.get(sheet.part))) {
                            lines.append('\n').write(JsonFile.textOf(thing));
                        }
                    }
                }));
    }

    private <T, R extends Record> Snapshot read(Sheet<T, R> sheet, Predicate<Instant> serves, Snapshot into) {
        try (InputStream file = Files.newInputStream(state.resolve(fileOf(sheet.part)));
                BufferedReader lines =
                        new BufferedReader(new InputStreamReader(new GZIPInputStream(file), StandardCharsets.UTF_8))) {
            Heading heading = JsonFile.fromText(Objects.requireNonNullElse(lines.readLine(), ""), Heading.class);
            if (heading.format != FORMAT || !serves.test(heading.published)) {
                return into;
            }
            T value = sheet.join.apply(lines.lines()
                    .map(line -> JsonFile.fromText(line, sheet.type))
                    .toList());
            return into.with(sheet.part, Reading.of(value, heading.read).partly(heading.partial));
        } catch (IOException | UncheckedIOException | Fault e) {
            // The scheduler can still be asked.
            return into;
        }
    }
}
