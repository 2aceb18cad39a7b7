package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.config.Patch;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.jspecify.annotations.Nullable;

/** A change that is planned but not run. Only {@link Changes} makes one, and it can be applied once. */
public final class Preview {
    private final Cluster cluster;
    private final Snapshot before;
    private final List<Planned> planned;
    private final Origin origin;
    private final AtomicBoolean spent = new AtomicBoolean();

    /**
     * @param asked all that was asked for, the items passed over included
     */
    record Planned(Action asked, Map<String, Result> passedOver, Plan plan) {

        /** What was asked for, and whatever else its commands cannot help touching. */
        Action action() {
            return Objects.requireNonNullElse(plan.effects().instead(), asked)
                    .only(Stream.concat(
                                    asked.items().stream(),
                                    plan.steps().stream().flatMap(step -> step.items().stream()))
                            .distinct()
                            .toList());
        }

        /** Without the items that were left alone, to which nobody has agreed. */
        Action agreed() {
            return asked.only(asked.items().stream()
                    .filter(item -> !passedOver.containsKey(item))
                    .toList());
        }

        boolean keeps() {
            return asked instanceof KeptAction && !passedOver.keySet().containsAll(asked.items());
        }

        /** Whether someone who agreed to the earlier plan has agreed to this: it is the same, but for items that dropped out. */
        boolean isWithin(Planned earlier) {
            if (passedOver.keySet().equals(earlier.passedOver.keySet())) {
                return lines().equals(earlier.lines()) && plan.warnings().equals(earlier.plan.warnings());
            }
            return new HashSet<>(earlier.action().items()).containsAll(action().items())
                    && plan.warnings().size() <= earlier.plan.warnings().size();
        }

        private List<List<String>> lines() {
            return plan.steps().stream().map(step -> step.call().arguments()).toList();
        }
    }

    /**
     * Where a change comes from, if not straight from a request.
     *
     * @param undoes an id in the audit log
     * @param cautions warnings that are no part of the plan
     */
    record Origin(@Nullable String undoes, ChangeQueue.@Nullable Waiting queued, List<String> cautions) {
        static final Origin REQUEST = new Origin(null, null, List.of());
    }

    Preview(Cluster cluster, Snapshot before, List<Planned> planned, Origin origin) {
        this.origin = origin;
        this.cluster = cluster;
        this.before = before;
        this.planned = planned;
    }

    public Cluster cluster() {
        return cluster;
    }

    public String describe() {
        return planned.size() > 3
                ? Words.count(planned.size(), "change")
                : planned.stream().map(one -> one.action().describe()).collect(Collectors.joining("; "));
    }

    /** Exactly what will run, each as a line for a shell. What Batchdeck will keep itself is a comment. */
    public List<String> commands() {
        return planned.stream()
                .flatMap(one -> one.keeps()
                        ? Stream.of("# Kept by Batchdeck: " + one.asked().describe())
                        : one.plan().steps().stream().map(step -> cluster.lineFor(step.call())))
                .toList();
    }

    /** What makes it last in the scheduler's configuration files; often empty. */
    public Patch patch() {
        return Earlier.of(planned).patch();
    }

    /** A sentence that says what becomes of the patch, and then its lines; nothing if there is none. */
    public List<String> patchLines() {
        Patch patch = patch();

        return patch.isEmpty()
                ? List.of()
                : Stream.concat(
                                Stream.of(
                                        writesPatch()
                                                ? "The patch that this change writes:"
                                                : "The patch, which \"" + Patch.COMMAND + "\" applies:"),
                                patch.lines().stream())
                        .toList();
    }

    /** Whether its commands apply the patch, which is otherwise only offered. */
    public boolean writesPatch() {
        return planned.stream()
                .map(one -> one.plan().effects())
                .allMatch(effects -> effects.written() || effects.edits().isEmpty());
    }

    /** The items that the commands touch. */
    public List<String> touched() {
        return planned.stream()
                .flatMap(one -> one.plan().steps().stream())
                .flatMap(step -> step.items().stream())
                .distinct()
                .toList();
    }

    /** What to weigh first, and which items are left alone, as sentences. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(origin.cautions());
        for (Planned one : planned) {
            warnings.addAll(one.plan().warnings());
            Map<String, List<String>> byRemark = new LinkedHashMap<>();
            one.passedOver()
                    .forEach((item, result) -> byRemark.computeIfAbsent(result.remark(), key -> new ArrayList<>())
                            .add(item));
            byRemark.forEach((remark, items) -> warnings.add("Left alone: " + Words.some(items) + ". " + remark));
        }
        return warnings.stream().distinct().toList();
    }

    /** Whether it is made of typed or edited commands, which are neither read back nor undone. */
    public boolean typed() {
        return planned.stream().anyMatch(one -> one.asked() instanceof TypedCommand);
    }

    /** Whether a screen must ask for more than a click. */
    public boolean grave() {
        return planned.stream()
                .anyMatch(one -> !one.plan().steps().isEmpty() && one.agreed().isGrave(before));
    }

    public boolean queued() {
        return origin.queued() != null;
    }

    Origin origin() {
        return origin;
    }

    @Nullable
    String undoes() {
        return origin.undoes();
    }

    List<Call> calls() {
        return planned.stream()
                .flatMap(one -> one.plan().steps().stream())
                .map(Plan.Step::call)
                .toList();
    }

    Snapshot before() {
        return before;
    }

    List<Planned> planned() {
        return planned;
    }

    void spend() {
        if (!spent.compareAndSet(false, true)) {
            throw Fault.failed("This change has been run or queued already.");
        }
    }
}
