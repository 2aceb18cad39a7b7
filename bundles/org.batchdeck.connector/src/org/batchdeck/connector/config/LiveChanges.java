package org.batchdeck.connector.config;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Effects;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.change.Witness;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Remembers the edits that no file holds, for the whole team, and notices when the scheduler has lost one. */
@Component(service = {LiveChanges.class, Witness.class})
public final class LiveChanges implements Witness {
    private final Documents documents;

    /**
     * A remembered change, against the scheduler's present state.
     *
     * @param entity null when the scheduler has none of its name
     */
    public record Fate(
            LiveChange change, Schema schema, @Nullable Entity entity) {
        public boolean lost() {
            return change.isLostIn(schema, entity);
        }
    }

    @Activate
    public LiveChanges(@Reference Documents documents) {
        this.documents = documents;
    }

    /** The parts in which its remembered changes show; none when there are none. */
    public Set<Part<?>> parts(Cluster cluster) {
        return document(cluster).read().changes().values().stream()
                .map(LiveChange::kind)
                .distinct()
                .flatMap(kind -> Schema.of(cluster, kind).stream())
                .flatMap(schema -> schema.kind().parts().stream())
                .collect(Collectors.toSet());
    }

    /** Leaves out those that the snapshot says nothing of: their part is unknown, or was read before they were made. */
    public List<Fate> fates(Cluster cluster, Snapshot snapshot) {
        return fates(cluster, document(cluster).read(), snapshot);
    }

    /** What makes lost changes again, in few actions: first what is created, on which the rest may build. */
    public static List<Action> restoring(List<Fate> lost) {
        record Subject(Schema schema, EditAction.Verb verb, String item) {}
        record Alike(Schema schema, EditAction.Verb verb, Map<String, String> values) {}
        Map<Subject, Map<String, String>> bySubject = new LinkedHashMap<>();
        lost.stream()
                .sorted(Comparator.comparing(fate -> fate.change().verb()))
                .forEach(fate -> bySubject
                        .computeIfAbsent(
                                new Subject(
                                        fate.schema(),
                                        fate.change().verb(),
                                        fate.change().item()),
                                key -> new HashMap<>())
                        .putAll(fate.change().values()));
        Map<Alike, List<String>> items = new LinkedHashMap<>();
        bySubject.forEach((subject, values) -> items.computeIfAbsent(
                        new Alike(subject.schema(), subject.verb(), values), key -> new ArrayList<>())
                .add(subject.item()));
        return items.entrySet().stream()
                .<Action>map(entry -> new EditAction(
                        entry.getKey().schema(),
                        entry.getKey().verb(),
                        entry.getValue(),
                        entry.getKey().values()))
                .toList();
    }

    public Action forgetting(Cluster cluster, List<String> ids) {
        return new Forget(document(cluster), ids);
    }

    /** For a driver that has not compared the scheduler's state with its files. */
    @Override
    public List<String> warnings(Cluster cluster, Action action, Effects effects) {
        if (!(action instanceof SchedulerAction control)
                || control.verb() != SchedulerAction.Verb.RECONFIGURE
                || action.items().isEmpty()
                || effects.reload() != Effects.Reload.NONE) {
            return List.of();
        }
        List<String> ids = fates(cluster, cluster.snapshot(parts(cluster))).stream()
                .filter(fate -> !fate.lost())
                .map(fate -> fate.change().id())
                .toList();
        return ids.isEmpty()
                ? List.of()
                : List.of("This discards the live changes that the scheduler's files do not have: " + Words.some(ids)
                        + ".");
    }

    @Override
    public void saw(Cluster cluster, List<Deed> deeds, Snapshot before, Snapshot after) {
        List<Deed> edits = deeds.stream()
                .filter(deed -> deed.action() instanceof EditAction
                        && !deed.action().items().isEmpty())
                .toList();
        if (edits.isEmpty()) {
            return;
        }
        boolean reloaded = deeds.stream()
                .anyMatch(deed ->
                        deed.effects().reload() != Effects.Reload.NONE || deed.action() instanceof SchedulerAction);
        UnaryOperator<Remembered> update = old -> {
            Remembered known = old;
            for (Deed deed : edits) {
                EditAction edit = (EditAction) deed.action();
                Instant read = edit.schema().kind().parts().stream()
                        .flatMap(part -> after.reading(part).stream())
                        .map(Reading::time)
                        .min(Comparator.naturalOrder())
                        .orElseGet(Instant::now);
                known = known.after(
                        edit, deed.effects().fleeting(), deed.filed(), before, read.truncatedTo(ChronoUnit.MILLIS));
            }
            return reloaded ? known : known.without(overridden(cluster, known, old, before, after));
        };
        try {
            Document<Remembered> document = document(cluster);
            Remembered known = document.read();
            if (!update.apply(known).equals(known)) {
                document.change(update);
            }
        } catch (Fault fault) {
            throw Fault.failed("Batchdeck will not notice if this change is lost. " + fault.sentence());
        }
    }

    /** What an edit has changed on the side, as a queue's nodes change its nodes' queues. That was meant, and is no loss. */
    private static List<String> overridden(
            Cluster cluster, Remembered known, Remembered old, Snapshot before, Snapshot after) {
        Set<LiveChange> held = fates(cluster, old, before).stream()
                .filter(fate -> !fate.lost())
                .map(Fate::change)
                .collect(Collectors.toSet());
        return fates(cluster, known, after).stream()
                .filter(fate -> fate.lost() && held.contains(fate.change()))
                .map(fate -> fate.change().id())
                .toList();
    }

    private static List<Fate> fates(Cluster cluster, Remembered remembered, Snapshot snapshot) {
        List<Fate> fates = new ArrayList<>();
        remembered.changes().values().stream()
                .collect(Collectors.groupingBy(LiveChange::kind, TreeMap::new, Collectors.toList()))
                .forEach((kind, changes) -> Schema.of(cluster, kind)
                        .filter(schema -> schema.kind().parts().stream()
                                .allMatch(part -> snapshot.find(part).isPresent()))
                        .ifPresent(schema -> {
                            Map<String, Entity> entities = schema.kind().entities(snapshot).stream()
                                    .collect(Collectors.toMap(Entity::name, one -> one, (first, later) -> first));
                            List<Instant> read = schema.kind().parts().stream()
                                    .flatMap(part -> snapshot.reading(part).stream())
                                    .map(Reading::time)
                                    .toList();
                            changes.stream()
                                    .filter(change -> read.stream().noneMatch(change.time()::isAfter))
                                    .forEach(
                                            change -> fates.add(new Fate(change, schema, entities.get(change.item()))));
                        }));
        return fates;
    }

    private Document<Remembered> document(Cluster cluster) {
        return Remembered.document(documents, cluster);
    }

    private record Forget(Document<Remembered> document, List<String> items) implements KeptAction {
        @Override
        public String kind() {
            return "lost-change forget";
        }

        @Override
        public String describe() {
            return "Forget " + Words.named("lost change", items);
        }

        @Override
        public Forget only(List<String> some) {
            return new Forget(document, some);
        }

        @Override
        public void keep() {
            document.change(known -> known.without(items));
        }
    }
}
