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
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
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
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The lasting record of every change, and the dataset {@code audit}. Each change is a file of its own, written before
 * the first command runs and again after the last, so one that was cut short stays there with its outcome unknown.
 */
@Component(service = {AuditLog.class, Dataset.class})
public final class AuditLog implements Dataset {
    private static final int FORMAT = 1;
    private static final Pattern NAME = Pattern.compile("(\\d{1,15})-[\\w-]+\\.json");

    private final Path root;

    /**
     * @param time epoch milliseconds
     * @param items by their verdict's word
     */
    record Entry(
            long time,
            String cluster,
            String person,
            String change,
            List<String> commands,
            String outcome,
            Map<String, List<String>> items) {}

    @Activate
    public AuditLog(@Reference Home home) {
        root = home.folder("audit");
    }

    @Override
    public String id() {
        return "audit";
    }

    @Override
    public String description() {
        return "Who changed what from this home, when, and with what outcome; newest first.";
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of("Summary", "time person change outcome"));
    }

    @Override
    public Table read(Request request) {
        List<Entry> entries = new ArrayList<>();
        List<Notice> notices = new ArrayList<>();
        for (Cluster cluster : request.clusters()) {
            for (Path file : filesOf(cluster, request.period())) {
                try {
                    new JsonFile<>(file, Entry.class, FORMAT).read().ifPresent(entries::add);
                } catch (Fault fault) {
                    notices.add(new Notice(Notice.Kind.PARTIAL, fault.sentence()));
                }
            }
        }
        entries.sort(Comparator.comparingLong(Entry::time).reversed());
        List<Field<Entry>> fields = List.of(
                Field.of("time", "Time", Unit.TIME, entry -> Instant.ofEpochMilli(entry.time())),
                Field.of("cluster", "Cluster", Unit.TEXT, Entry::cluster),
                Field.of("person", "Person", Unit.TEXT, Entry::person),
                Field.of("change", "Change", Unit.TEXT, Entry::change),
                Field.of("outcome", "Outcome", Unit.TEXT, Entry::outcome),
                Field.of(
                        "items",
                        "Items",
                        Unit.LIST,
                        entry -> entry.items().values().stream()
                                .flatMap(List::stream)
                                .toList()),
                Field.of(
                        "failed",
                        "Failed",
                        Unit.LIST,
                        entry -> entry.items().getOrDefault(Result.Verdict.FAILED.word(), List.of())),
                Field.of("commands", "Commands", Unit.LIST, Entry::commands));
        return Table.of(fields, entries).noting(notices);
    }

    /**
     * Notes that a change is about to run, and gives the way to note its outcome.
     *
     * @throws Fault when that cannot be written; the change must then not run
     */
    Consumer<Outcome> begin(Preview preview) {
        long time = System.currentTimeMillis();
        String cluster = preview.cluster().name();
        String ssh = preview.cluster().profile().ssh();
        String login = ssh == null ? "" : " through " + ssh;
        Path folder = new Home(root).folder(cluster);
        JsonFile<Entry> file =
                new JsonFile<>(folder.resolve(time + "-" + UUID.randomUUID() + ".json"), Entry.class, FORMAT);
        BiConsumer<String, Map<String, List<String>>> write = (outcome, items) -> file.write(new Entry(
                time, cluster, Home.person() + login, preview.describe(), preview.commands(), outcome, items));
        write.accept("outcome unknown", Map.of(Result.Verdict.OUTCOME_UNKNOWN.word(), preview.touched()));
        return outcome -> write.accept(
                outcome.summary(),
                outcome.rows().stream()
                        .collect(Collectors.groupingBy(
                                row -> row.result().verdict().word(),
                                Collectors.mapping(Outcome.Row::item, Collectors.toList()))));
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
