package org.batchdeck.resources.internal.node;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.agent.Collector;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code node-events}: what was recorded of one node's state, with our own changes to it. */
@Component(service = Dataset.class)
public final class NodeEventsDataset implements Dataset {
    public static final String ID = "node-events";

    private static final int MOST = 2000;
    private static final Parameter NAME = new Parameter(OneRowDataset.NAME, "The node's name.", "", List.of());
    private static final List<Field<Event>> FIELDS = List.of(
            Field.of("time", "Time", Unit.TIME, Event::time),
            Field.of("event", "Event", Unit.TEXT, Event::what),
            Field.of("state", "State", Unit.STATE, Event::state),
            Field.of("reason", "Reason", Unit.TEXT, Event::reason),
            Field.of("person", "Person", Unit.TEXT, Event::person),
            Field.<Event>of("entry", "Audit entry", Unit.TEXT, Event::entry).leadingTo(AuditLog.ID, "id"));

    private final Recordings recordings;
    private final Collector collector;
    private final AuditLog audit;

    record Event(
            Instant time,
            String what,
            @Nullable NodeState state,
            @Nullable String reason,
            @Nullable String person,
            @Nullable String entry) {}

    @Activate
    public NodeEventsDataset(
            @Reference Recordings recordings, @Reference Collector collector, @Reference AuditLog audit) {
        this.recordings = recordings;
        this.collector = collector;
        this.audit = audit;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "One node's recorded changes of state, and the changes made to it from this home; newest first.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(NAME);
    }

    @Override
    public Table read(Request request) {
        Cluster cluster = request.onlyCluster();
        String name = NAME.in(request).strip();
        if (name.isEmpty()) {
            throw Fault.badInput("Name the node with --set name=NAME.");
        }
        collector.catchUp(cluster);
        List<Recordings.Change> changes =
                recordings.changes(cluster.name(), Part.NODES.name(), List.of(name), request.period(), MOST);
        List<Event> events =
                new ArrayList<>(changes.stream().map(NodeEventsDataset::eventOf).toList());
        Table log = audit.read(request.with(Map.of()));
        for (int row = 0; row < log.size(); row++) {
            if (log.value(row, "items") instanceof List<?> items
                    && items.contains(name)
                    && log.value(row, "time") instanceof Instant time) {
                events.add(new Event(
                        time,
                        log.value(row, "change") + " (" + log.value(row, "outcome") + ")",
                        null,
                        null,
                        (String) log.value(row, "person"),
                        (String) log.value(row, "id")));
            }
        }
        events.sort(Comparator.comparing(Event::time).reversed());
        Table table = Table.of(FIELDS, events).noting(cluster.notices()).noting(log.notices());
        if (recordings.extent(cluster.name()).isEmpty()) {
            return table.noting(List.of(new Notice(
                    Notice.Kind.PARTIAL,
                    "No states of " + cluster.name()
                            + " are recorded yet. An open window records them, and so does \"batchdeck agent\".")));
        }
        return changes.size() < MOST
                ? table
                : table.noting(List.of(new Notice(
                        Notice.Kind.PARTIAL, "These are the latest " + Words.count(MOST, "recorded change") + ".")));
    }

    /** How busy a node was is not recorded, so one in service has no state here. */
    static Event eventOf(Recordings.Change change) {
        if (change.after() == null) {
            return new Event(change.time(), "Removed", null, null, null, null);
        }
        Node after = JsonFile.fromText(change.after(), Node.class);
        String what = change.before() == null
                ? "First seen"
                : difference(JsonFile.fromText(change.before(), Node.class), after);
        return new Event(
                change.time(),
                what,
                after.state() == NodeState.IDLE ? null : after.state(),
                after.reason(),
                null,
                null);
    }

    private static String difference(Node before, Node after) {
        List<String> words = new ArrayList<>();
        if (before.state() != after.state()) {
            words.add(
                    switch (after.state()) {
                        case IDLE, MIXED, ALLOCATED -> "Back in service";
                        case DRAINING, DRAINED -> "Drained";
                        case DOWN -> "Went down";
                        case ASLEEP -> "Powered off";
                        case UNKNOWN -> "State lost";
                    });
        } else if (!Objects.equals(before.reason(), after.reason())) {
            words.add("Reason changed");
        }
        if (!before.queues().equals(after.queues())) {
            words.add("Queues now " + listed(after.queues()));
        }
        if (!before.features().equals(after.features())) {
            words.add("Features now " + listed(after.features()));
        }
        if (!before.installed().equals(after.installed())) {
            words.add("Cores, memory or GPUs changed");
        }
        return words.isEmpty() ? "Changed" : String.join("; ", words);
    }

    private static String listed(List<String> names) {
        return names.isEmpty() ? "none" : Words.some(names);
    }
}
