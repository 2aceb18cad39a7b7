package org.batchdeck.resources.internal.lost;

import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.config.LiveChanges;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code lost-changes}. */
@Component(service = {Dataset.class, LostChanges.class})
public final class LostChanges extends LiveDataset<LiveChanges.Fate> {
    public static final String ID = "lost-changes";

    private final LiveChanges live;

    @Activate
    public LostChanges(@Reference LiveChanges live) {
        this.live = live;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Edits that were made only to the running scheduler, and that it no longer has.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.NODES, Part.QUEUES, Part.CONTROL);
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of("Summary", "kind item setting wanted present person time"));
    }

    /** @param ids none for all */
    public List<Action> restoring(Cluster cluster, List<String> ids) {
        return LiveChanges.restoring(named(cluster, ids));
    }

    /** @param ids none for all */
    public List<Action> forgetting(Cluster cluster, List<String> ids) {
        return List.of(live.forgetting(
                cluster,
                named(cluster, ids).stream().map(fate -> fate.change().id()).toList()));
    }

    @Override
    protected List<Field<LiveChanges.Fate>> fields() {
        return List.of(
                Field.of("id", "Change", Unit.TEXT, fate -> fate.change().id()),
                Field.of("kind", "Kind", Unit.TEXT, fate -> fate.schema().noun()),
                Field.of("item", "Name", Unit.TEXT, fate -> fate.change().item()),
                Field.of(
                        "setting",
                        "Setting",
                        Unit.TEXT,
                        fate -> setting(fate)
                                .map(one -> one.description().label())
                                .orElse("All of it")),
                Field.of(
                        "wanted",
                        "Was set to",
                        Unit.TEXT,
                        fate -> shown(
                                fate,
                                fate.change().values(),
                                fate.change().verb() == EditAction.Verb.CREATE ? "created" : "deleted")),
                Field.of(
                        "present",
                        "Is now",
                        Unit.TEXT,
                        fate -> fate.entity() == null
                                ? "gone"
                                : shown(fate, fate.entity().values(), "back")),
                Field.of("person", "Set by", Unit.TEXT, fate -> fate.change().person()),
                Field.of("time", "Set at", Unit.TIME, fate -> fate.change().time()));
    }

    @Override
    protected List<LiveChanges.Fate> rows(Snapshot snapshot, Request oneCluster) {
        Cluster cluster = oneCluster.clusters().getFirst();
        // A part that cannot be read is a failure, and no sign that nothing is lost.
        live.parts(cluster).stream().filter(parts()::contains).forEach(snapshot::get);
        return lost(cluster, snapshot);
    }

    /** Reads nothing from a scheduler of which no change is remembered. */
    int count(Cluster cluster) {
        Set<Part<?>> parts = live.parts(cluster);
        return parts.isEmpty() ? 0 : lost(cluster, cluster.snapshot(parts)).size();
    }

    private List<LiveChanges.Fate> lost(Cluster cluster, Snapshot snapshot) {
        return live.fates(cluster, snapshot).stream()
                .filter(LiveChanges.Fate::lost)
                .toList();
    }

    private List<LiveChanges.Fate> named(Cluster cluster, List<String> ids) {
        Map<String, LiveChanges.Fate> lost = new LinkedHashMap<>();
        lost(cluster, cluster.fresh(live.parts(cluster)))
                .forEach(fate -> lost.put(fate.change().id(), fate));
        if (ids.isEmpty() && lost.isEmpty()) {
            throw Fault.failed("Cluster " + cluster.name() + " has lost no change.");
        }
        return ids.isEmpty()
                ? List.copyOf(lost.values())
                : ids.stream()
                        .distinct()
                        .map(id -> Optional.ofNullable(lost.get(id))
                                .orElseThrow(() -> Fault.badInput("There is no lost change " + Words.quote(id)
                                        + "; \"batchdeck lost-change list\" lists them.")))
                        .toList();
    }

    private static Optional<Setting> setting(LiveChanges.Fate fate) {
        return fate.change().setting().flatMap(fate.schema()::setting);
    }

    /** @param whole said of an entity that was created or deleted */
    private static String shown(LiveChanges.Fate fate, Map<String, String> values, String whole) {
        return setting(fate)
                .map(setting ->
                        setting.description().form().typed(values.getOrDefault(setting.id(), ""), ZoneOffset.UTC))
                .map(text -> text.isEmpty() ? "not set" : text)
                .orElse(whole);
    }
}
