package org.batchdeck.resources.internal.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.Effects;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.config.LiveChanges;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Transports;
import org.batchdeck.connector.transport.Unfinished;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mostly on a scheduler with no switch of its own. Each step is as from a new process. */
class PauseTest implements Driver, Session {
    private static final Map<String, QueueState> START = Map.of(
            "a",
            QueueState.OPEN,
            "b",
            QueueState.OPEN,
            "c",
            QueueState.DRAINING,
            "d",
            QueueState.STOPPED,
            "e",
            QueueState.CLOSED);

    private final Map<String, QueueState> queues = new TreeMap<>(START);
    private Consumer<String> beforeCommand = queue -> {};
    private String refused = "";
    private boolean linked = true;
    /** What its switch reads, from now on; empty while it has none. */
    private final Deque<Boolean> switchReadings = new ArrayDeque<>();

    @TempDir
    Path folder;

    @Test
    void resumeRestoresExactlyWhatThePausesChanged() {
        assertThat(controls().whyNot(SchedulerAction.Verb.RESUME)).contains("Scheduling is not paused.");
        assertThat(run(SchedulerAction.Verb.PAUSE).succeeded()).isTrue();
        assertThat(queues.values())
                .map(QueueState::word)
                .containsExactly("stopped", "stopped", "closed", "stopped", "closed");
        assertThat(controls().whyNot(SchedulerAction.Verb.PAUSE)).contains("Scheduling is paused already.");
        assertThat(new PauseFigures().figures(controls().snapshot())).isNotEmpty();

        queues.put("e", QueueState.OPEN);
        assertThat(controls().state()).isEqualTo(Scheduling.PARTLY_PAUSED);
        assertThat(run(SchedulerAction.Verb.PAUSE).succeeded()).isTrue();
        queues.put("b", QueueState.CLOSED);
        assertThat(run(SchedulerAction.Verb.RESUME).succeeded()).isTrue();
        assertThat(queues.values())
                .map(QueueState::word)
                .containsExactly("open", "closed", "draining", "stopped", "open");
        assertThat(controls().pause()).isEqualTo(Pause.NONE);

        Changes changes = changes();
        assertThat(changes.apply(changes.previewUndo(controls().cluster(), (String) null), true)
                        .succeeded())
                .isTrue();
        assertThat(controls().held().names()).containsExactly("a", "c", "e");
    }

    @Test
    void aCrashOrADroppedLinkLosesNothing() {
        beforeCommand = queue -> {
            if (queue.equals("b")) {
                throw new IllegalStateException("killed");
            }
        };
        assertThatThrownBy(() -> run(SchedulerAction.Verb.PAUSE)).hasMessage("killed");
        assertThat(controls().held().names()).containsExactly("a");

        beforeCommand = queue -> linked = false;
        assertThat(run(SchedulerAction.Verb.PAUSE).succeeded()).isFalse();
        linked = true;
        assertThat(controls().held().names()).containsExactly("a", "b");
        assertThat(run(SchedulerAction.Verb.RESUME).succeeded()).isFalse();
        linked = true;
        assertThat(controls().held().names()).containsExactly("b");

        beforeCommand = queue -> {};
        assertThat(run(SchedulerAction.Verb.RESUME).succeeded()).isTrue();
        assertThat(queues).isEqualTo(START);
    }

    @Test
    void onlyWhatWasStoppedIsOnRecord() throws IOException {
        refused = "a";
        assertThat(run(SchedulerAction.Verb.PAUSE).succeeded()).isFalse();
        assertThat(controls().pause().names()).containsExactly("b", "c");

        refused = "";
        Changes changes = changes();
        Preview preview = changes.preview(controls().cluster(), controls().actions(SchedulerAction.Verb.PAUSE, ""));
        Files.writeString(folder.resolve("state/alpha/pause.json"), "damaged");
        assertThat(changes.apply(preview, true).succeeded()).isFalse();
        assertThat(queues).containsEntry("a", QueueState.OPEN);
    }

    @Test
    void aResumeLeavesNoStopToRestoreAfterAReconfigure() {
        run(SchedulerAction.Verb.PAUSE);
        queues.putAll(START);
        LiveChanges live = new LiveChanges(new Documents(Home.open(folder)));
        assertThat(live.fates(controls().cluster(), controls().snapshot()))
                .hasSize(3)
                .allMatch(LiveChanges.Fate::lost);
        assertThat(run(SchedulerAction.Verb.RESUME).succeeded()).isTrue();
        assertThat(live.fates(controls().cluster(), controls().snapshot())).isEmpty();
        assertThat(queues).isEqualTo(START);
    }

    @Test
    void aSwitchThatTakesAMomentIsWaitedForThoughItsCommandTalks() {
        switchReadings.add(true);
        assertThat(run(SchedulerAction.Verb.PAUSE).succeeded()).isTrue();
    }

    private Outcome run(SchedulerAction.Verb verb) {
        Changes changes = changes();
        Controls controls = controls();
        return changes.apply(changes.preview(controls.cluster(), controls.actions(verb, "")), true);
    }

    private Controls controls() {
        return Controls.of(new Documents(Home.open(folder)), clusters().get("alpha"));
    }

    private Changes changes() {
        return new Changes(
                clusters(),
                new AuditLog(Home.open(folder)),
                List.of(new PauseAction.Revival(new Documents(Home.open(folder)))),
                List.of(new LiveChanges(new Documents(Home.open(folder)))),
                null);
    }

    private Clusters clusters() {
        Clusters clusters = new Clusters(Home.open(folder), new Transports(), List.of(this));
        clusters.find("alpha").orElseGet(() -> clusters.add(new Profile("alpha", "toy", null)));
        return clusters;
    }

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
        return List.of(new Schema(Equipment.QUEUE, "queue", List.of(QueueSetting.STATE), Set.of(), Map.of(), Map.of()));
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return this;
    }

    @Override
    public Snapshot read(Set<Part<?>> parts) {
        if (!linked) {
            throw Fault.failed("The link is down.");
        }
        Boolean scheduling = switchReadings.size() > 1 ? switchReadings.poll() : switchReadings.peek();
        return Snapshot.EMPTY
                .with(Part.NODES, Reading.of(List.of(), Instant.EPOCH))
                .with(Part.CONTROL, Reading.of(new Control(List.of(), scheduling, Map.of(), List.of()), Instant.EPOCH))
                .with(
                        Part.QUEUES,
                        Reading.of(
                                queues.entrySet().stream()
                                        .map(one -> new Queue(
                                                one.getKey(),
                                                one.getValue(),
                                                "",
                                                false,
                                                null,
                                                Map.of(),
                                                null,
                                                null,
                                                Map.of("state", one.getValue().word())))
                                        .toList(),
                                Instant.EPOCH));
    }

    @Override
    public Plan plan(Action action, Snapshot before) {
        if (action instanceof SchedulerAction) {
            return new Plan(List.of(new Plan.Step(Call.of("switch"), action.items())), List.of());
        }
        String state = ((EditAction) action).value(QueueSetting.STATE).orElseThrow();
        return new Plan(
                action.items().stream()
                        .map(queue -> new Plan.Step(Call.of("set", queue, state), List.of(queue)))
                        .toList(),
                List.of(),
                Map.of(),
                new Effects(
                        List.of(),
                        false,
                        action.items().stream().collect(Collectors.toMap(queue -> queue, queue -> Set.of("state"))),
                        Effects.Reload.NONE,
                        null,
                        List.of()));
    }

    @Override
    public Output perform(Call call, Transport transport) throws Unfinished {
        if (call.program().equals("switch")) {
            switchReadings.add(false);
            return new Output(0, "", "scheduler thread terminated");
        }
        String queue = call.arguments().get(1);
        beforeCommand.accept(queue);
        if (queue.equals(refused)) {
            return new Output(1, "", "Permission denied");
        }
        queues.put(queue, Words.choose("state", call.arguments().get(2), QueueState.class));
        if (!linked) {
            throw new Unfinished("The link dropped.");
        }
        return new Output(0, "", "");
    }
}
