package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;

/** A change that is planned but not run. Only {@link Changes} makes one, and it can be applied once. */
public final class Preview {
    private final Cluster cluster;
    private final Snapshot before;
    private final List<Planned> planned;
    private final AtomicBoolean spent = new AtomicBoolean();

    /** @param action all that was asked for, the items passed over included */
    record Planned(Action action, Map<String, Result> passedOver, Plan plan) {}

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

    /** Exactly what will run, each as a line for a shell. */
    public List<String> commands() {
        return planned.stream()
                .flatMap(one -> one.plan().steps().stream())
                .map(step -> cluster.lineFor(step.call()))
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
