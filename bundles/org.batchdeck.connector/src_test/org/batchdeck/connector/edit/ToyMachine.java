package org.batchdeck.connector.edit;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;

/** Holds queues' settings and nodes' marks in memory. One command touches one item. It drops a priority of 13. */
final class ToyMachine implements Driver, Session {
    static final Schema QUEUES = new Schema(
            Equipment.QUEUE,
            "lane",
            List.of(
                    Property.like(QueueSetting.LIMIT).roundedUpTo(60),
                    Property.like(QueueSetting.PRIORITY).usually("1"),
                    QueueSetting.USERS,
                    QueueSetting.HOSTS),
            Set.of(QueueSetting.HOSTS),
            Map.of(QueueSetting.QOS, "The toy has no QoS."),
            Map.of());

    final Map<String, Map<String, String>> queues = new TreeMap<>();
    final Map<String, Set<NodeDetails.Mark>> marks = new TreeMap<>();
    final Map<String, String> reasons = new HashMap<>();
    private final Map<Integer, Runnable> planned = new HashMap<>();

    @Override
    public String id() {
        return "toy";
    }

    @Override
    public String title() {
        return "Toy";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH);
    }

    @Override
    public Optional<String> whyNot(String kind) {
        return Optional.empty();
    }

    @Override
    public List<Schema> schemas() {
        return List.of(QUEUES);
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return this;
    }

    @Override
    public Snapshot read(Set<Part<?>> parts) {
        Job job = new Job(
                "7",
                "",
                JobState.RUNNING,
                "",
                new Credentials(null, null, null, "a", null),
                new Resources(1, 1, 0, null),
                new JobTimes(null, null, null, null, null, null),
                new Standing(Eligibility.ELIGIBLE, null, null, null, null),
                "n1",
                Map.of());
        return Snapshot.EMPTY
                .with(Part.JOBS, Reading.of(List.of(job), Instant.EPOCH))
                .with(
                        Part.NODES,
                        Reading.of(marks.keySet().stream().map(this::node).toList(), Instant.EPOCH))
                .with(
                        Part.QUEUES,
                        Reading.of(
                                queues.keySet().stream()
                                        .map(name -> new Queue(
                                                name,
                                                QueueState.OPEN,
                                                "",
                                                false,
                                                null,
                                                Map.of(),
                                                null,
                                                null,
                                                Map.copyOf(queues.get(name))))
                                        .toList(),
                                Instant.EPOCH));
    }

    @Override
    public Plan plan(Action action, Snapshot before) {
        return new Plan(
                action.items().stream()
                        .map(item -> {
                            int number = Math.abs(Objects.hash(action.describe(), item));
                            planned.put(number, () -> obey(action, item));
                            return new Plan.Step(Call.of("do", Integer.toString(number)), List.of(item));
                        })
                        .toList(),
                List.of());
    }

    @Override
    public Output perform(Call call, Transport transport) {
        planned.get(Integer.valueOf(call.arguments().get(1))).run();
        return new Output(0, "", "");
    }

    private void obey(Action action, String item) {
        if (action instanceof NodeAction nodes) {
            Set<NodeDetails.Mark> its = marks.get(item);
            switch (nodes.verb()) {
                case DRAIN -> its.add(NodeDetails.Mark.DRAIN);
                case DOWN -> its.add(NodeDetails.Mark.MARKED_DOWN);
                case UNDRAIN -> its.remove(NodeDetails.Mark.DRAIN);
                case REVIVE -> its.remove(NodeDetails.Mark.MARKED_DOWN);
                default -> its.clear();
            }
            reasons.compute(
                    item,
                    (name, earlier) -> its.isEmpty() ? null : nodes.reason().isEmpty() ? earlier : nodes.reason());
        } else if (action instanceof EditAction edit && edit.verb() != EditAction.Verb.DELETE) {
            Map<String, String> values = queues.computeIfAbsent(item, name -> new HashMap<>());
            values.putAll(edit.values());
            values.remove("priority", "13");
            values.values().removeIf(String::isEmpty);
            values.computeIfPresent(
                    "limit", (id, seconds) -> Long.toString(Math.ceilDiv(Long.parseLong(seconds), 60) * 60));
        } else {
            queues.remove(item);
        }
    }

    private Node node(String name) {
        NodeDetails none = NodeDetails.UNKNOWN;
        Resources cores = new Resources(1, 1, 0, null);
        return new Node(
                name,
                NodeState.IDLE,
                "",
                reasons.get(name),
                List.of(),
                List.of(),
                cores,
                cores,
                Node.Readings.UNKNOWN,
                new NodeDetails(
                        none.hardware(),
                        none.swap(),
                        none.disk(),
                        Map.of(),
                        Set.copyOf(marks.get(name)),
                        none.times(),
                        Map.of()),
                Map.of());
    }
}
