package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Every change to a cluster goes through here, whoever asks, so the connection's mode holds for all of them. */
@Component(service = Changes.class)
public final class Changes {
    private final Clusters clusters;
    private final AuditLog audit;

    @Activate
    public Changes(@Reference Clusters clusters, @Reference AuditLog audit) {
        this.clusters = clusters;
        this.audit = audit;
    }

    /** Why this kind of action cannot be taken there, for a menu to say; empty when it can. It waits for nothing. */
    public static Optional<String> whyNot(Cluster cluster, String kind) {
        return cluster.profile().mode() == Mode.READ_ONLY ? Optional.of(readOnly(cluster)) : unsupported(cluster, kind);
    }

    /** As above, for one action with all that it needs. */
    public static Optional<String> whyNot(Cluster cluster, Action action) {
        return cluster.profile().mode() == Mode.READ_ONLY
                ? Optional.of(readOnly(cluster))
                : action.needs().stream()
                        .flatMap(need -> unsupported(cluster, need).stream())
                        .findFirst();
    }

    /** Reads the present state, and plans the actions against it. This changes nothing, so any mode allows it. */
    public Preview preview(Cluster cluster, List<? extends Action> actions) {
        for (Action action : actions) {
            action.needs()
                    .forEach(need -> unsupported(cluster, need).ifPresent(why -> {
                        throw Fault.badInput(why);
                    }));
        }
        Snapshot before = cluster.fresh(partsOf(actions));
        return new Preview(
                cluster,
                before,
                actions.stream()
                        .map(action -> plan(cluster, action, before, Map.of()))
                        .toList());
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
        Mode mode = cluster.profile().mode();
        if (mode == Mode.READ_ONLY) {
            throw Fault.failed(readOnly(cluster));
        }
        if (mode == Mode.CONFIRM && !agreed) {
            throw Fault.failed("Changes to " + cluster.name() + " must be confirmed.");
        }
        if (!cluster.profile()
                .with(preview.cluster().profile().mode())
                .equals(preview.cluster().profile())) {
            throw Fault.failed(
                    "The connection to " + cluster.name() + " has been edited since this change was planned.");
        }
        if (!preview.spend()) {
            throw Fault.failed("This change has been run already.");
        }
        Preview current = preview.commands().isEmpty() ? preview : recheck(preview);
        if (current.commands().isEmpty()) {
            return new Execution(current).run();
        }
        Consumer<Outcome> finish = audit.begin(current);
        Outcome outcome = new Execution(current).run();
        try {
            finish.accept(outcome);
            return outcome;
        } catch (Fault fault) {
            return new Outcome(
                    outcome.rows(),
                    outcome.undo(),
                    List.of(new Notice(Notice.Kind.PARTIAL, "The audit log lacks this outcome. " + fault.sentence())));
        }
    }

    static Set<Part<?>> partsOf(List<? extends Action> actions) {
        return actions.stream().flatMap(action -> action.parts().stream()).collect(Collectors.toSet());
    }

    /** Jobs start and others edit them while a preview waits for its answer, so it is planned again just before it runs. */
    private static Preview recheck(Preview agreed) {
        Cluster cluster = agreed.cluster();
        Snapshot now = cluster.fresh(
                partsOf(agreed.planned().stream().map(Preview.Planned::asked).toList()));
        List<Preview.Planned> again = new ArrayList<>();
        for (Preview.Planned earlier : agreed.planned()) {
            again.add(plan(cluster, earlier.asked(), now, earlier.passedOver()));
            if (!again.getLast().isWithin(earlier)) {
                throw Fault.failed(
                        "Nothing was run, because what it touches has changed since the preview; ask for it again.");
            }
        }
        return new Preview(cluster, now, again);
    }

    /** @param leftAlone items to pass over, whatever their state */
    private static Preview.Planned plan(
            Cluster cluster, Action action, Snapshot before, Map<String, Result> leftAlone) {
        Map<String, Result> passedOver = new LinkedHashMap<>(action.passedOver(before));
        passedOver.putAll(leftAlone);
        Action rest = action.only(action.items().stream()
                .filter(item -> !passedOver.containsKey(item))
                .toList());
        Plan plan = rest.items().isEmpty()
                ? new Plan(List.of(), List.of())
                : rest instanceof OwnAction own
                        ? own.plan(before)
                        : cluster.session().plan(rest, before);
        plan.refused().forEach((item, why) -> passedOver.put(item, new Result(Result.Verdict.FAILED, why)));
        Action run = rest.only(rest.items().stream()
                .filter(item -> !passedOver.containsKey(item))
                .toList());
        List<String> warnings = Stream.concat(run.warnings(before).stream(), plan.warnings().stream())
                .toList();
        return new Preview.Planned(action, passedOver, new Plan(plan.steps(), warnings));
    }

    private static Optional<String> unsupported(Cluster cluster, String kind) {
        return cluster.driver()
                .map(driver -> driver.whyNot(kind))
                .orElse(Optional.of("Cluster " + cluster.name() + " has no scheduler."));
    }

    private static String readOnly(Cluster cluster) {
        return "The connection to " + cluster.name() + " is read-only.";
    }
}
