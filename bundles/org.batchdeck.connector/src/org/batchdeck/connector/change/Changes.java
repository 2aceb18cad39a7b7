package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Playback;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.role.Rank;
import org.batchdeck.connector.role.Roles;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Every change to a cluster goes through here, whoever asks, so the connection's mode holds for all of them. */
@Component(service = Changes.class)
public final class Changes {
    private final Clusters clusters;
    private final AuditLog audit;
    private final List<KeptAction.Reviver> revivers;
    private final List<Witness> witnesses;
    private final @Nullable Roles roles;
    private final Map<String, ChangeQueue> queues = new ConcurrentHashMap<>();

    public Changes(Clusters clusters, AuditLog audit) {
        this(clusters, audit, List.of());
    }

    public Changes(Clusters clusters, AuditLog audit, List<KeptAction.Reviver> revivers) {
        this(clusters, audit, revivers, List.of(), null);
    }

    @Activate
    public Changes(
            @Reference Clusters clusters,
            @Reference AuditLog audit,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<KeptAction.Reviver> revivers,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<Witness> witnesses,
            @Reference @Nullable Roles roles) {
        this.roles = roles;
        this.witnesses = List.copyOf(witnesses);
        this.revivers = List.copyOf(revivers);
        this.clusters = clusters;
        this.audit = audit;
    }

    /** Why this kind of action cannot be taken there, for a menu to say; empty when it can. It waits for nothing. */
    public static Optional<String> whyNot(Cluster cluster, String kind) {
        return locked(cluster).or(() -> unsupported(cluster, kind));
    }

    /** Why nothing at all can be changed there; empty when something can. */
    public static Optional<String> locked(Cluster cluster) {
        return cluster.profile().mode() == Mode.READ_ONLY ? Optional.of(readOnly(cluster)) : Optional.empty();
    }

    /** As above, for one action with all that it needs. */
    public static Optional<String> whyNot(Cluster cluster, Action action) {
        return locked(cluster).or(() -> unsupported(cluster, action));
    }

    /** Why no command can be typed there; empty when one can. */
    public static Optional<String> whyNotTyped(Cluster cluster) {
        return TypedCommand.whyNot(cluster).or(() -> locked(cluster));
    }

    /** Reads the present state, and plans the actions against it. This changes nothing, so any mode allows it. */
    public Preview preview(Cluster cluster, List<? extends Action> actions) {
        return preview(cluster, actions, Preview.Origin.REQUEST);
    }

    /** Plans the undoing of a change that this process ran. */
    public Preview previewUndo(Cluster cluster, Outcome outcome) {
        return preview(cluster, outcome.undo(), new Preview.Origin(outcome.id(), null, List.of()));
    }

    /**
     * Plans the undoing of a change in the audit log.
     *
     * @param id null for the last change
     */
    public Preview previewUndo(Cluster cluster, @Nullable String id) {
        Undoing undoing = audit.undoing(
                cluster,
                id,
                kept -> Words.choose("installed area that undoes", kept.kind(), revivers, KeptAction.Reviver::kind)
                        .revive(cluster, kept.saved()));
        return preview(cluster, undoing.actions(), new Preview.Origin(undoing.id(), null, undoing.cautions()));
    }

    /** Plans each queued change anew. One leaves the queue when its preview is applied. */
    public List<Preview> previewQueue(Cluster cluster) {
        return queue(cluster).all().stream()
                .map(one -> preview(cluster, one.actions(), new Preview.Origin(one.undoes(), one, List.of())))
                .toList();
    }

    public ChangeQueue queue(Cluster cluster) {
        return queues.computeIfAbsent(cluster.name(), name -> new ChangeQueue());
    }

    /** So that what waited for a removed cluster never runs on another of its name. */
    public void dropQueue(String cluster) {
        queues.remove(cluster);
    }

    /** How many changes wait, over all clusters. */
    public int queued() {
        return queues.values().stream().mapToInt(queue -> queue.all().size()).sum();
    }

    /** See {@link Roles#own}. */
    public Optional<Rank> roleOn(Cluster cluster) {
        return roles == null || Frozen.timeOf(cluster).isPresent() ? Optional.empty() : roles.own(cluster);
    }

    /**
     * For a screen or a command to call before it asks anyone to agree. Applying checks this again.
     *
     * @throws Fault when the user's role does not permit the change
     */
    public void checkRole(Preview preview) {
        if (roles != null) {
            roles.check(
                    preview.cluster(),
                    preview.planned().stream().map(Preview.Planned::asked).toList(),
                    preview.before());
        }
    }

    /**
     * Runs a preview's commands, reads the state back, and logs it all.
     *
     * @param agreed whether someone has seen this preview and agreed, or has said beforehand not to be asked
     * @throws Fault only before anything has run
     */
    public Outcome apply(Preview preview, boolean agreed) {
        // The profile is read again, since another process may have locked the connection in the meantime.
        Cluster cluster = clusters.get(preview.cluster().name());
        locked(cluster).or(() -> locked(preview.cluster())).ifPresent(why -> {
            throw Fault.failed(why);
        });
        Mode mode = cluster.profile().mode();
        if (mode == Mode.CONFIRM && !agreed) {
            throw Fault.failed("Changes to " + cluster.name() + " must be confirmed.");
        }
        if (!cluster.profile()
                .with(preview.cluster().profile().mode())
                .equals(preview.cluster().profile())) {
            throw Fault.failed(
                    "The connection to " + cluster.name() + " has been edited since this change was planned.");
        }
        checkRole(preview);
        preview.spend();
        ChangeQueue.Waiting queued = preview.origin().queued();
        return cluster.changing(() ->
                queued == null ? run(preview, cluster) : queue(cluster).running(queued, () -> run(preview, cluster)));
    }

    private Outcome run(Preview preview, Cluster cluster) {
        Preview current = preview.commands().isEmpty() ? preview : recheck(preview, cluster);
        if (current.commands().isEmpty()) {
            return new Execution(current).run(List.of());
        }
        UnaryOperator<Outcome> finish = audit.begin(current);
        return finish.apply(new Execution(current).run(witnesses));
    }

    private Preview preview(Cluster cluster, List<? extends Action> actions, Preview.Origin origin) {
        actions.forEach(action -> unsupported(cluster, action).ifPresent(why -> {
            throw Fault.badInput(why);
        }));
        Snapshot before = cluster.fresh(partsOf(actions));
        List<Preview.Planned> planned = new ArrayList<>();
        actions.forEach(action -> planned.add(plan(cluster, action, before, Map.of(), Earlier.of(planned), actions)));
        return new Preview(cluster, before, List.copyOf(planned), origin);
    }

    static Set<Part<?>> partsOf(List<? extends Action> actions) {
        return actions.stream().flatMap(action -> action.parts().stream()).collect(Collectors.toSet());
    }

    /** Jobs start and others edit them while a preview waits for its answer, so it is planned again just before it runs. */
    private Preview recheck(Preview agreed, Cluster cluster) {
        List<Action> change =
                agreed.planned().stream().map(Preview.Planned::asked).toList();
        Snapshot now = cluster.fresh(partsOf(change));
        List<Preview.Planned> again = new ArrayList<>();
        for (Preview.Planned earlier : agreed.planned()) {
            again.add(plan(cluster, earlier.asked(), now, earlier.passedOver(), Earlier.of(again), change));
            if (!again.getLast().isWithin(earlier)) {
                throw Fault.failed(
                        "Nothing was run, because what it touches has changed since the preview; ask for it again.");
            }
        }
        return new Preview(cluster, now, again, agreed.origin());
    }

    /** @param leftAlone items to pass over, whatever their state */
    private Preview.Planned plan(
            Cluster cluster,
            Action action,
            Snapshot before,
            Map<String, Result> leftAlone,
            Earlier earlier,
            List<? extends Action> change) {
        Map<String, Result> passedOver = new LinkedHashMap<>(action.passedOver(before));
        passedOver.putAll(leftAlone);
        Action rest = action.only(action.items().stream()
                .filter(item -> !passedOver.containsKey(item))
                .toList());
        Plan plan = rest.items().isEmpty()
                ? new Plan(List.of(), List.of())
                : rest instanceof OwnAction own
                        ? own.plan(before)
                        : cluster.session().plan(rest, before, earlier);
        plan.refused().forEach((item, why) -> passedOver.put(item, new Result(Result.Verdict.FAILED, why)));
        // An item that a command cannot help touching is not left alone, and is read back like the rest.
        plan.steps().forEach(step -> step.items().forEach(passedOver::remove));
        Action run = rest.only(rest.items().stream()
                .filter(item -> !passedOver.containsKey(item))
                .toList());
        List<String> warnings = new ArrayList<>(run.warnings(before, earlier));
        warnings.addAll(plan.warnings());
        witnesses.forEach(witness -> warnings.addAll(witness.warnings(cluster, run, plan.effects(), change)));
        return new Preview.Planned(
                action, passedOver, new Plan(plan.steps(), List.copyOf(warnings), Map.of(), plan.effects()));
    }

    private static Optional<String> unsupported(Cluster cluster, Action action) {
        return action instanceof TypedCommand
                ? TypedCommand.whyNot(cluster)
                : action.needs().stream()
                        .flatMap(need -> unsupported(cluster, need).stream())
                        .findFirst();
    }

    private static Optional<String> unsupported(Cluster cluster, String kind) {
        return cluster.driver()
                .map(driver -> driver.whyNot(kind))
                .orElse(Optional.of("Cluster " + cluster.name() + " has no scheduler."));
    }

    private static String readOnly(Cluster cluster) {
        if (cluster.playback().isPresent()) {
            return Playback.UNCHANGEABLE;
        }
        return Frozen.timeOf(cluster).isPresent()
                ? Frozen.UNCHANGEABLE
                : "The connection to " + cluster.name() + " is read-only.";
    }
}
