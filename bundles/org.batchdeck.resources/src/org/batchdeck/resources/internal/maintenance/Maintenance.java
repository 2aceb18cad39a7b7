package org.batchdeck.resources.internal.maintenance;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.node.KeptReason;
import org.batchdeck.resources.internal.node.NodeOrders;

/** The steps of a maintenance window, each as the actions of one change. All of them wait for the scheduler. */
public record Maintenance(Documents documents, Cluster cluster) {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    /** Reserves the nodes, so that no job starts that would run into the window, and keeps the window. */
    public List<Action> planning(Window window, boolean reserving) {
        if (Window.all(documents, cluster).stream()
                .anyMatch(other -> other.name().equals(window.name()))) {
            throw Fault.badInput("There is a maintenance window " + window.name() + " already.");
        }
        Snapshot now = cluster.snapshot(Set.of(Part.NODES, Part.IDENTITY));
        List<String> unknown = new ArrayList<>(window.hosts());
        unknown.removeAll(now.get(Part.NODES).stream().map(Node::name).collect(Collectors.toSet()));
        if (!unknown.isEmpty()) {
            throw Fault.badInput("There is no node " + Words.some(unknown) + ".");
        }
        String create = ReservationAction.Verb.CREATE.kind();
        Settings<ReservationSetting> reservation = new Settings<>(Map.of(
                        ReservationSetting.NAME,
                        window.name(),
                        ReservationSetting.START,
                        window.start().toString(),
                        ReservationSetting.DURATION,
                        window.settings().text(WindowSetting.DURATION).orElseThrow(),
                        ReservationSetting.HOSTS,
                        window.hostList(),
                        ReservationSetting.USERS,
                        now.get(Part.IDENTITY).user(),
                        ReservationSetting.MAINTENANCE,
                        ValueForm.YES,
                        ReservationSetting.OVER_JOBS,
                        ValueForm.YES))
                .only(setting -> cluster.driver()
                        .flatMap(driver -> driver.whyNot(Settings.kind(create, setting)))
                        .isEmpty());
        Action keeping = NoteAction.of(documents, cluster, Window.KIND, Map.of(window.name(), window.notes()));
        return reserving ? List.of(ReservationAction.create(reservation), keeping) : List.of(keeping);
    }

    /** Drains only the nodes that are in service, so that every other keeps its reason. */
    public List<Action> draining(String name) {
        Progress progress = fresh(name);
        List<String> nodes = names(progress.in(Progress.Stage.IN_SERVICE));
        if (nodes.isEmpty()) {
            throw Fault.failed("No node of " + name + " is in service.");
        }
        return orders().actions(NodeVerb.DRAIN, nodes, progress.window().mark());
    }

    /** Reboots the next batch of the nodes that it has drained and that are empty. */
    public List<Action> rebooting(String name) {
        Progress progress = fresh(name);
        if (progress.nextBatch().isEmpty()) {
            throw Fault.failed("No node of " + name + " can be rebooted now. Next: "
                    + progress.next().toLowerCase(Locale.ROOT) + ".");
        }
        return rebooting(progress);
    }

    /**
     * Reboots batch after batch as room appears, once someone has agreed to that. It ends at the first failure.
     *
     * @param report hears a sentence at each look, and throws to stop
     * @return how it ended, as a sentence
     */
    public String rebootRest(String name, Changes changes, Consumer<String> report) {
        Instant moved = Instant.now();
        int back = -1;
        while (true) {
            Progress progress = fresh(name);
            List<String> away = names(progress.in(Progress.Stage.REBOOTING));
            int rebooted = progress.in(Progress.Stage.REBOOTED).size();
            if (progress.in(Progress.Stage.REBOOTING, Progress.Stage.DRAINED, Progress.Stage.FINISHING_JOBS)
                    .isEmpty()) {
                return Words.count(rebooted, "node") + " came back from the reboot.";
            }
            report.accept(rebooted + " back, " + away.size() + " rebooting, "
                    + progress.in(Progress.Stage.DRAINED, Progress.Stage.FINISHING_JOBS)
                            .size() + " to go.");
            moved = rebooted == back && !away.isEmpty() ? moved : Instant.now();
            back = rebooted;
            if (moved.plus(PATIENCE).isBefore(Instant.now())) {
                throw Fault.failed("No more nodes are rebooted, since " + Words.some(away) + " did not come back in "
                        + Durations.format(PATIENCE.toSeconds()) + ".");
            }
            if (progress.nextBatch().isEmpty()) {
                LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
                continue;
            }
            Preview preview = changes.preview(cluster, rebooting(progress));
            if (preview.grave()) {
                throw Fault.failed("No more nodes are rebooted. " + String.join(" ", preview.warnings()));
            }
            Outcome outcome = changes.apply(preview, true);
            if (!outcome.succeeded()) {
                throw Fault.failed(
                        "No more nodes are rebooted, since a batch did not wholly succeed: " + outcome.summary() + ".");
            }
        }
    }

    /** Resumes the nodes that it drained and no others, gives the reservation back, and forgets the window. */
    public List<Action> finishing(String name) {
        Progress progress = fresh(name);
        List<Action> actions = new ArrayList<>();
        progress.own().stream()
                .collect(Collectors.groupingBy(
                        member -> member.row().kept() instanceof KeptReason kept
                                ? kept.text()
                                : String.valueOf(member.row().reason()),
                        TreeMap::new,
                        Collectors.toList()))
                .forEach((reason, alike) -> actions.addAll(orders().undraining(names(alike), reason)));
        if (!progress.reservations().isEmpty()) {
            actions.add(ReservationAction.delete(
                    progress.reservations().stream().map(Reservation::id).toList()));
        }
        Map<String, Map<String, String>> reboots = new TreeMap<>(
                Notes.document(documents, cluster, Progress.REBOOTS).read().byName());
        reboots.values().removeIf(notes -> !notes.containsKey(progress.window().name()));
        reboots.replaceAll((node, notes) -> Map.of(progress.window().name(), ""));
        if (!reboots.isEmpty()) {
            actions.add(NoteAction.of(documents, cluster, Progress.REBOOTS, reboots));
        }
        Map<String, String> none = new HashMap<>(progress.window().notes());
        none.replaceAll((id, value) -> "");
        actions.add(new Forgetting(
                NoteAction.of(
                        documents,
                        cluster,
                        Window.KIND,
                        Map.of(progress.window().name(), none)),
                this,
                progress));
        return actions;
    }

    List<Progress> all(Snapshot snapshot) {
        Notes nodes = Notes.document(documents, cluster, Equipment.NODE.id()).read();
        Notes reboots = Notes.document(documents, cluster, Progress.REBOOTS).read();
        return Window.all(documents, cluster).stream()
                .map(window -> Progress.of(window, snapshot, nodes, reboots))
                .toList();
    }

    Progress one(String name, Snapshot snapshot) {
        return Words.choose(
                "maintenance window", name, all(snapshot), one -> one.window().name());
    }

    /** What to send to the users, with the addresses that are known. */
    public String notice(String name, ZoneId zone) {
        return Letter.of(
                one(name, cluster.snapshot(Progress.PARTS)),
                cluster.name(),
                Notes.document(documents, cluster, Credential.USER).read(),
                zone);
    }

    private Progress fresh(String name) {
        return one(name, cluster.fresh(Progress.PARTS));
    }

    private List<Action> rebooting(Progress progress) {
        Map<String, Map<String, String>> notes = new LinkedHashMap<>();
        progress.nextBatch()
                .forEach(member ->
                        notes.put(member.name(), Map.of(progress.window().name(), progress.rebootNote(member))));
        return Stream.concat(
                        orders().actions(NodeVerb.REBOOT, List.copyOf(notes.keySet()), "").stream(),
                        Stream.of(NoteAction.of(documents, cluster, Progress.REBOOTS, notes)))
                .toList();
    }

    private NodeOrders orders() {
        return new NodeOrders(documents, cluster);
    }

    private static List<String> names(List<Progress.Member> members) {
        return members.stream().map(Progress.Member::name).toList();
    }
}
