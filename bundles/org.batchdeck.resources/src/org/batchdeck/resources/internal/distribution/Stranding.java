package org.batchdeck.resources.internal.distribution;

import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.model.Node;
import org.jspecify.annotations.Nullable;

/** Free cores that no job is likely to get, because their node's memory is full. */
public final class Stranding {
    public static final String COLUMN = "cores-stranded";
    public static final Link NODES = new Link("nodes", COLUMN + ">0");
    public static final String DEFINITION =
            "A node's memory is full when 90% of it is allocated or used. Its available cores are then stranded, except as many as the rest of its memory serves at its own memory per core.";
    private static final double FULL = 0.9;

    private Stranding() {}

    /** Null when the node's cores or memory are unknown. */
    public static @Nullable Integer cores(Node node) {
        Integer inService = node.coresInService();
        Integer allocated = node.allocated().cores();
        Double taken = Stream.of(Measure.MEMORY_ALLOCATED, Measure.MEMORY_USED)
                .map(measure -> measure.of(node))
                .filter(Objects::nonNull)
                .max(Double::compare)
                .orElse(null);
        if (inService == null || allocated == null || taken == null) {
            return null;
        }
        int served = (int) Math.floor((1 - taken) * inService + 1e-6);
        return taken < FULL ? 0 : Math.max(0, inService - allocated - served);
    }
}
