package org.batchdeck.connector.change;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The lasting record of every change, and the dataset {@code audit}. Each change is a file of its own, written before
 * the first command runs and again after the last, so one that was cut short stays there with its outcome unknown.
 */
@Component(service = {AuditLog.class, Dataset.class})
public final class AuditLog implements Dataset {
    public static final String ID = "audit";
    /** In the column {@code undo}, for a change that can be taken back. */
    public static final String POSSIBLE = "possible";

    private static final int FORMAT = 2;
    private static final Pattern NAME = Pattern.compile("(\\d{1,15})-[\\w-]+\\.json");

    private final Path root;
    private final AtomicLong lastTime = new AtomicLong();

    @Activate
    public AuditLog(@Reference Home home) {
        root = home.folder("audit");
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Who changed what from this home, when, and with what outcome; newest first.";
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of("Summary", "id time person change outcome undo"));
    }

    @Override
    public Table read(Request request) {
        List<Notice> notices = new ArrayList<>();
        List<AuditEntry> entries = entries(
                request.clusters(),
                request.period(),
                fault -> notices.add(new Notice(Notice.Kind.PARTIAL, fault.sentence())));
        Set<String> undone = AuditEntry.undoneAmong(entries);
        List<Field<AuditEntry>> fields = List.of(
                Field.of("id", "Entry", Unit.TEXT, entry -> Objects.toString(entry.id(), Long.toString(entry.time()))),
                Field.of("time", "Time", Unit.TIME, entry -> Instant.ofEpochMilli(entry.time())),
                Field.of("cluster", "Cluster", Unit.TEXT, AuditEntry::cluster),
                Field.of("person", "Person", Unit.TEXT, AuditEntry::person),
                Field.of("change", "Change", Unit.TEXT, AuditEntry::change),
                Field.of("outcome", "Outcome", Unit.TEXT, AuditEntry::outcome),
                Field.of("undo", "Undo", Unit.TEXT, entry -> entry.undoWord(undone)),
                Field.of("undoes", "Undoes", Unit.TEXT, AuditEntry::undoes),
                Field.of("items", "Items", Unit.LIST, AuditEntry::allItems),
                Field.of(
                        "failed",
                        "Failed",
                        Unit.LIST,
                        entry -> entry.items().getOrDefault(Result.Verdict.FAILED.word(), List.of())),
                Field.of("commands", "Commands", Unit.LIST, AuditEntry::commands));
        return Table.of(fields, entries).noting(notices);
    }

    /** What the changes to these clusters' policies did, newest first. */
    public List<Amendment.Logged> amendments(List<Cluster> clusters, Consumer<Fault> unreadable) {
        List<AuditEntry> entries = entries(clusters, Period.ALL, unreadable);
        Set<String> undone = AuditEntry.undoneAmong(entries);
        return entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.amendments())
                        .flatMap(List::stream)
                        .map(one -> new Amendment.Logged(
                                String.valueOf(entry.id()),
                                Instant.ofEpochMilli(entry.time()),
                                entry.cluster(),
                                entry.person(),
                                entry.resultOf(one.item()),
                                entry.undoWord(undone),
                                entry.undoes(),
                                one)))
                .toList();
    }

    /** @param id null for the last change, which an unreadable file would leave in doubt */
    Undoing undoing(Cluster cluster, @Nullable String id, Function<Reversal.Kept, Action> reviver) {
        return Undoing.in(
                cluster,
                entries(List.of(cluster), Period.ALL, fault -> {
                    if (id == null) {
                        throw Fault.failed("Name the change to undo, since the last is in doubt: " + fault.sentence());
                    }
                }),
                id,
                reviver);
    }

    /**
     * Notes that a change is about to run, and gives the way to note its outcome, which then has its id.
     *
     * @throws Fault when that cannot be written; the change must then not run
     */
    UnaryOperator<Outcome> begin(Preview preview) {
        // The time orders the log, so two changes never share one.
        long time = lastTime.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis()));
        String id = UUID.randomUUID().toString().substring(0, 8);
        String cluster = preview.cluster().name();
        String ssh = preview.cluster().profile().ssh();
        String person = Home.person() + (ssh == null ? "" : " through " + ssh);
        String change = (preview.undoes() == null ? "" : "Undo: ") + preview.describe();
        List<String> commands = Stream.concat(preview.commands().stream(), preview.patchLines().stream())
                .toList();
        List<Amendment> amendments = Amendment.in(preview);
        JsonFile<AuditEntry> file = fileAt(new Home(root).folder(cluster).resolve(time + "-" + id + ".json"));
        file.write(new AuditEntry(
                id,
                time,
                cluster,
                person,
                change,
                commands,
                "outcome unknown",
                Map.of(Result.Verdict.OUTCOME_UNKNOWN.word(), preview.touched()),
                null,
                preview.undoes(),
                amendments));
        return outcome -> {
            Map<String, List<String>> items = outcome.rows().stream()
                    .collect(Collectors.groupingBy(
                            row -> row.result().verdict().word(),
                            Collectors.mapping(Outcome.Row::item, Collectors.toList())));
            try {
                file.write(new AuditEntry(
                        id,
                        time,
                        cluster,
                        person,
                        change,
                        commands,
                        outcome.summary(),
                        items,
                        Reversal.of(outcome.undo()),
                        preview.undoes(),
                        amendments));
                return outcome.logged(id, List.of());
            } catch (Fault fault) {
                return outcome.logged(
                        id,
                        List.of(new Notice(
                                Notice.Kind.PARTIAL, "The audit log lacks this outcome. " + fault.sentence())));
            }
        };
    }

    private List<AuditEntry> entries(List<Cluster> clusters, Period period, Consumer<Fault> unreadable) {
        List<AuditEntry> entries = new ArrayList<>();
        for (Cluster cluster : clusters) {
            for (Path file : filesOf(cluster, period)) {
                try {
                    fileAt(file).read().ifPresent(entries::add);
                } catch (Fault fault) {
                    unreadable.accept(fault);
                }
            }
        }
        entries.sort(Comparator.comparingLong(AuditEntry::time).reversed());
        return entries;
    }

    private static JsonFile<AuditEntry> fileAt(Path file) {
        return new JsonFile<>(file, AuditEntry.class, FORMAT);
    }

    private List<Path> filesOf(Cluster cluster, Period period) {
        Path folder = root.resolve(cluster.name());
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> {
                        Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
                        return name.matches() && period.holds(Instant.ofEpochMilli(Long.parseLong(name.group(1))));
                    })
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw Fault.failed(folder + " cannot be read", e);
        }
    }
}
