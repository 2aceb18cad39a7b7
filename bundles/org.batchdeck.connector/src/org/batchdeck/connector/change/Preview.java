package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;

/** A change that is planned but not run. Only {@link Changes} makes one, and it can be applied once. */
public final class Preview {
    private final Cluster cluster;
    private final Snapshot before;
    private final List<Planned> planned;
    private final AtomicBoolean spent = new AtomicBoolean();

    /**
     * @param asked all that was asked for, the items passed over included
     */
    record Planned(Action asked, Map<String, Result> passedOver, Plan plan) {

        /** What was asked for, and whatever else its commands cannot help touching. */
        Action action() {
            return asked.only(
                    Stream.concat(asked.items().stream(), plan.steps().stream().flatMap(step -> step.items().stream()))
                            .distinct()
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

    Preview(Cluster cluster, Snapshot before, List<Planned> planned) {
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
        List<String> warnings = new ArrayList<>();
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

    Snapshot before() {
        return before;
    }

    List<Planned> planned() {
        return planned;
    }

    boolean spend() {
        return spent.compareAndSet(false, true);
    }
}
