package org.batchdeck.resources.internal.distribution;

import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** A share of a node that is taken. */
public enum Measure {
    CPU_USED("CPU used"),
    CPU_ALLOCATED("CPU allocated"),
    MEMORY_USED("Memory used"),
    MEMORY_ALLOCATED("Memory allocated");

    /** So that 2.4 of 8 cores is 30%, and not a hair less. */
    private static final double PRECISION = 1e9;

    private final String label;

    Measure(String label) {
        this.label = label;
    }

    public String id() {
        return Words.id(name());
    }

    public String label() {
        return label;
    }

    public String resource() {
        return id().split("-", 2)[0];
    }

    public String basis() {
        return id().split("-", 2)[1];
    }

    /** From 0 to 1; null when it is unknown. The load stands for CPU use where that is not measured. */
    public @Nullable Double of(Node node) {
        Node.Readings readings = node.readings();
        Resources installed = node.installed();
        Double share = switch (this) {
            case CPU_USED ->
                Totals.ratio(readings.busyCores() != null ? readings.busyCores() : readings.load(), installed.cores());
            case CPU_ALLOCATED -> Totals.ratio(node.allocated().cores(), installed.cores());
            case MEMORY_USED -> Totals.ratio(readings.usedMemoryBytes(), installed.memoryBytes());
            case MEMORY_ALLOCATED -> Totals.ratio(node.allocated().memoryBytes(), installed.memoryBytes());
        };
        return share == null || share.isNaN() ? null : Math.rint(Math.clamp(share, 0, 1) * PRECISION) / PRECISION;
    }

    /** Its column in the dataset {@code nodes}. */
    public String column() {
        return id() + "-share";
    }

    /** @param bucket from 0; any beyond the last means the nodes with no reading */
    public Link nodesIn(int bucket) {
        String from = column() + ">=" + 10 * bucket + "%";
        return new Link(
                "nodes",
                bucket >= Distribution.BUCKETS
                        ? column() + ":?"
                        : bucket == Distribution.BUCKETS - 1
                                ? from
                                : from + " " + column() + "<" + 10 * (bucket + 1) + "%");
    }
}
