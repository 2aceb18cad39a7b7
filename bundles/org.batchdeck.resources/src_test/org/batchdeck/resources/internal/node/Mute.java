package org.batchdeck.resources.internal.node;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;

/** A scheduler that drains and resumes, holds no reasons and cannot power nodes. Job 7 runs on n1. */
final class Mute implements Driver, Session {
    final Set<String> drained = new HashSet<>();
    final List<List<String>> run = new ArrayList<>();

    @Override
    public String id() {
        return "mute";
    }

    @Override
    public String title() {
        return "Mute";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH);
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return this;
    }

    @Override
    public Optional<String> whyNot(String kind) {
        return kind.matches("node (drain|resume|undrain)") ? Optional.empty() : Driver.super.whyNot(kind);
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
                .with(Part.JOBS, Reading.of(List.of(job), Instant.now()))
                .with(
                        Part.NODES,
                        Reading.of(Stream.of("n1", "n2", "n3").map(this::node).toList(), Instant.now()));
    }

    @Override
    public Plan plan(Action action, Snapshot before) {
        return new Plan(
                action.items().stream()
                        .map(name -> new Plan.Step(
                                Call.of(((NodeAction) action).verb().name(), name), List.of(name)))
                        .toList(),
                List.of());
    }

    @Override
    public Output perform(Call call, Transport transport) {
        run.add(call.arguments());
        switch (call.program()) {
            case "DRAIN" -> drained.add(call.arguments().get(1));
            case "RESUME", "UNDRAIN" -> drained.remove(call.arguments().get(1));
            default -> {}
        }
        return new Output(0, "", "");
    }

    private Node node(String name) {
        NodeDetails none = NodeDetails.UNKNOWN;
        boolean out = drained.contains(name);
        return new Node(
                name,
                out ? NodeState.DRAINED : NodeState.IDLE,
                "",
                null,
                List.of(),
                List.of(),
                new Resources(8, 1, 0, 1024L),
                new Resources(0, 1, 0, 24L),
                Node.Readings.UNKNOWN,
                new NodeDetails(
                        none.hardware(),
                        none.swap(),
                        none.disk(),
                        Map.of("scratch", new NodeDetails.Consumable(100, 40.0)),
                        out ? Set.of(NodeDetails.Mark.DRAIN) : Set.of(),
                        none.times(),
                        Map.of()),
                Map.of());
    }
}
