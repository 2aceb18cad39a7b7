package org.batchdeck.resources.internal.control;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.config.LiveChange;
import org.batchdeck.connector.config.LiveChanges;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Snapshot;

/**
 * What can be done to a scheduler as it stands, and the actions for it. The view and the commands both ask this.
 *
 * @param pause what is on record, whether or not it still holds
 */
public record Controls(Documents documents, Cluster cluster, Snapshot snapshot, Pause pause) {
    public static final Set<Part<?>> PARTS = Set.of(Part.CONTROL, Part.QUEUES);

    /** From the cluster's latest readings, for which it may wait. */
    public static Controls of(Documents documents, Cluster cluster) {
        return of(documents, cluster, cluster.snapshot(PARTS));
    }

    /** From new readings, as a change needs them. */
    public static Controls fresh(Documents documents, Cluster cluster, SchedulerAction.Verb verb) {
        return of(documents, cluster, cluster.fresh(isOfScheduling(verb) ? PARTS : Set.of(Part.CONTROL)));
    }

    static Controls of(Documents documents, Cluster cluster, Snapshot snapshot) {
        return new Controls(
                documents,
                cluster,
                snapshot,
                cluster.can(Capability.SAVED)
                        ? Pause.NONE
                        : Pause.document(documents, cluster).read());
    }

    public Scheduling state() {
        return Scheduling.of(isSwitchedOff(), snapshot, held());
    }

    /** The queues that a resume would give their states back. */
    public Pause held() {
        return snapshot.find(Part.QUEUES).isPresent() ? pause.holding(snapshot) : pause;
    }

    /** The controllers that could take over. */
    public List<String> backups() {
        return snapshot.get(Part.CONTROL).controllers().stream()
                .filter(one -> !one.inCharge() && !Boolean.FALSE.equals(one.up()))
                .map(Control.Controller::host)
                .toList();
    }

    /** Why a button is disabled; empty when it is not. It waits for nothing. */
    public Optional<String> whyNot(SchedulerAction.Verb verb) {
        return Changes.locked(cluster).or(() -> whyImpossible(verb)).or(() -> whyNeedless(verb));
    }

    /** Why there is nothing to do, if that is so. */
    Optional<String> whyNeedless(SchedulerAction.Verb verb) {
        if (!isOfScheduling(verb)) {
            return Optional.empty();
        }
        boolean paused = state() == Scheduling.PAUSED;
        if (verb == SchedulerAction.Verb.PAUSE) {
            return Optional.of("Scheduling is paused already.").filter(why -> hasSwitch() ? isSwitchedOff() : paused);
        }
        return Optional.of("Scheduling is not paused.")
                .filter(why -> !paused && pause.queues().isEmpty());
    }

    /**
     * @param host the backup that is to take over; empty for the first
     * @throws Fault when it cannot be done
     */
    public List<Action> actions(SchedulerAction.Verb verb, String host) {
        whyImpossible(verb).ifPresent(why -> {
            throw Fault.failed(why);
        });
        Document<Pause> document = Pause.document(documents, cluster);
        List<Action> actions = new ArrayList<>();
        if (!byQueues(verb)) {
            actions.add(new SchedulerAction(
                    verb,
                    verb == SchedulerAction.Verb.TAKE_OVER && host.isEmpty()
                            ? backups().getFirst()
                            : host));
        } else if (verb == SchedulerAction.Verb.PAUSE) {
            Pause wanted = Pause.of(snapshot.get(Part.QUEUES), Home.person(), Instant.now());
            actions.addAll(edits(wanted, Pause.Stop::was, Pause.Stop::left));
            actions.add(new PauseAction(cluster, document, true, wanted));
        }
        if (verb == SchedulerAction.Verb.RESUME && !pause.queues().isEmpty()) {
            actions.addAll(edits(held(), Pause.Stop::left, Pause.Stop::was));
            actions.add(new PauseAction(cluster, document, false, pause));
            forgettingLostStops().ifPresent(actions::add);
        }
        return actions;
    }

    /** Once the pause is over, restoring a stop that a reconfigure has lifted would halt its queue with no way to resume. */
    private Optional<Action> forgettingLostStops() {
        LiveChanges live = new LiveChanges(documents);
        Pause lifted = pause.unstopped(snapshot);
        List<String> ids = live.fates(cluster, snapshot).stream()
                .map(LiveChanges.Fate::change)
                .filter(change -> change.kind().equals(Equipment.QUEUE.id())
                        && change.setting().isPresent()
                        && lifted.queues().get(change.item()) instanceof Pause.Stop stop
                        && change.values()
                                .equals(Map.of(
                                        QueueSetting.STATE.id(), stop.left().word())))
                .map(LiveChange::id)
                .toList();
        return ids.isEmpty() ? Optional.empty() : Optional.of(live.forgetting(cluster, ids));
    }

    private Optional<String> whyImpossible(SchedulerAction.Verb verb) {
        if (verb == SchedulerAction.Verb.RESUME
                && state() == Scheduling.PAUSED
                && !isSwitchedOff()
                && pause.queues().isEmpty()) {
            return Optional.of(
                    "No queue starts jobs, but Batchdeck has no record of stopping them; open the ones that should.");
        }
        if (byQueues(verb)) {
            return schema().isPresent()
                    ? Optional.empty()
                    : Optional.of("This scheduler has no switch for that, and its queues cannot be stopped from here.");
        }
        return cluster.driver()
                .flatMap(driver -> driver.whyNot(verb.kind()))
                .or(() -> Optional.of("No backup controller is up.")
                        .filter(why -> verb == SchedulerAction.Verb.TAKE_OVER
                                && backups().isEmpty()));
    }

    /** Each expects the state that it changes, so a queue that someone changes meanwhile is left alone. */
    private List<EditAction> edits(
            Pause some, Function<Pause.Stop, QueueState> from, Function<Pause.Stop, QueueState> to) {
        Map<List<QueueState>, List<String>> alike = new LinkedHashMap<>();
        some.queues()
                .forEach((name, stop) -> alike.computeIfAbsent(
                                List.of(from.apply(stop), to.apply(stop)), key -> new ArrayList<>())
                        .add(name));
        String state = QueueSetting.STATE.id();
        return alike.entrySet().stream()
                .map(group -> new EditAction(
                        schema().orElseThrow(),
                        EditAction.Verb.MODIFY,
                        group.getValue(),
                        Map.of(state, group.getKey().getLast().word()),
                        Map.of(state, group.getKey().getFirst().word())))
                .toList();
    }

    private Optional<Schema> schema() {
        return Schema.of(cluster, Equipment.QUEUE.id())
                .filter(schema -> schema.setting(QueueSetting.STATE.id()).isPresent()
                        && !schema.refusals().containsKey(EditAction.Verb.MODIFY));
    }

    private boolean byQueues(SchedulerAction.Verb verb) {
        return isOfScheduling(verb) && !hasSwitch();
    }

    private boolean hasSwitch() {
        return snapshot.get(Part.CONTROL).scheduling() != null;
    }

    private boolean isSwitchedOff() {
        return Boolean.FALSE.equals(snapshot.get(Part.CONTROL).scheduling());
    }

    private static boolean isOfScheduling(SchedulerAction.Verb verb) {
        return verb == SchedulerAction.Verb.PAUSE || verb == SchedulerAction.Verb.RESUME;
    }
}
