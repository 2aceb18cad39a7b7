package org.batchdeck.connector.source;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The sources that were added to one connection. They name programs to run, so they are kept in the owner's home like
 * the profile, and never among the documents that a team can write.
 *
 * @param file null for a cluster that can have none
 */
public record SourceList(@Nullable Path file, List<SourceKind<?>> kinds) {
    public static final SourceList NONE = new SourceList(null, List.of());

    /** A file lock belongs to the whole process, so its threads must take turns by other means. */
    private static final Object TURN = new Object();

    record Saved(List<Source> sources) {
        Saved {
            sources = List.copyOf(sources);
        }
    }

    /** As the file has them now, so that other processes' changes are seen. */
    public List<Source> all() {
        return file == null ? List.of() : json(file).read().map(Saved::sources).orElse(List.of());
    }

    /** @throws Fault listing the sources, when none has that name */
    public Source get(String name) {
        return Words.choose("source", name, all(), Source::name);
    }

    /** @throws Fault listing the kinds, when none has that id */
    public SourceKind<?> kind(String id) {
        return Words.choose("type of source", id, kinds, SourceKind::id);
    }

    /** Empty when its bundle is not installed. */
    public Optional<SourceKind<?>> kindOf(Source source) {
        return kinds.stream().filter(kind -> kind.id().equals(source.kind())).findFirst();
    }

    /**
     * A source with further values, as someone typed them. An empty one unsets.
     *
     * @throws Fault as bad input that names the setting
     */
    public Source with(Source source, Map<String, String> typed) {
        SourceKind<?> kind = kind(source.kind());
        typed.keySet()
                .forEach(id -> Words.choose("setting of this type of source called", id, kind.settings(), Setting::id));
        Map<String, String> values = new HashMap<>();
        for (Setting setting : kind.settings()) {
            String value = setting.normal(
                    typed.getOrDefault(setting.id(), source.value(setting)), ZonedDateTime.now(ZoneOffset.UTC));
            if (!value.isEmpty()) {
                kind.check(setting, value);
                if (!value.equals(setting.usual())) {
                    values.put(setting.id(), value);
                }
            } else if (setting.equals(kind.settings().getFirst())) {
                throw setting.refusal("It must be given.");
            }
        }
        return new Source(source.name(), kind.id(), values);
    }

    /** @throws Fault when the name is taken, or another source reads the same and so would count everything twice */
    public void admit(@Nullable Source old, Source wanted) {
        for (Source other : all()) {
            if (!other.equals(old) && other.name().equalsIgnoreCase(wanted.name())) {
                throw Fault.badInput(
                        old == null
                                ? "There is already a source named " + other.name() + "."
                                : "Source " + other.name() + " has been changed meanwhile.");
            }
            if (!other.equals(old)
                    && other.kind().equals(wanted.kind())
                    && other.settings().equals(wanted.settings())) {
                throw Fault.badInput("Source " + other.name() + " reads the same already.");
            }
        }
    }

    /**
     * Adds, edits or removes one.
     *
     * @param old as it was seen; null to add
     * @param wanted null to remove
     */
    public void replace(@Nullable Source old, @Nullable Source wanted) {
        Path path = Optional.ofNullable(file).orElseThrow(() -> Fault.failed("This cluster can have no sources."));
        synchronized (TURN) {
            try (FileChannel lock = FileChannel.open(
                    Files.createDirectories(Objects.requireNonNull(path.getParent()))
                            .resolve(".lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE)) {
                lock.lock();
                List<Source> sources = new ArrayList<>(all());
                if (old != null && !sources.remove(old)) {
                    throw Fault.failed("Source " + old.name() + " has been changed meanwhile.");
                }
                if (wanted != null) {
                    admit(old, wanted);
                    sources.add(wanted);
                }
                sources.sort(Comparator.comparing(Source::name, NaturalOrder::compare));
                json(path).write(new Saved(sources));
            } catch (IOException e) {
                throw Fault.failed(path + " cannot be written", e);
            }
        }
    }

    private static JsonFile<Saved> json(Path path) {
        return new JsonFile<>(path, Saved.class, 1);
    }
}
