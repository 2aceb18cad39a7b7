package org.batchdeck.statistics.internal.sampling;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What a node's time counts as. The categories form a tree, listed here depth first; each node is in one leaf. */
public enum Category {
    IN_SERVICE("In service", null),
    ACTIVE("Active", IN_SERVICE),
    RESERVED("Reserved", IN_SERVICE),
    IDLE("Idle", IN_SERVICE),
    OUT_OF_SERVICE("Out of service", null),
    MAINTENANCE("Maintenance", OUT_OF_SERVICE),
    FAILURE("Failure", OUT_OF_SERVICE),
    HARDWARE_FAILURE("Hardware failure", FAILURE),
    SOFTWARE_FAILURE("Software failure", FAILURE),
    /** Down, and no reservation says why. */
    OTHER_FAILURE("Down, no cause", FAILURE),
    UNKNOWN("Unknown", null);

    private final String label;
    private final @Nullable Category parent;

    Category(String label, @Nullable Category parent) {
        this.label = label;
        this.parent = parent;
    }

    public static List<Category> leaves() {
        return Stream.of(values()).filter(Category::isLeaf).toList();
    }

    /** Those that no folded group hides. */
    public static List<Category> unfolded(Set<Category> folded) {
        return Stream.of(values())
                .filter(one -> folded.stream().noneMatch(group -> group != one && group.holds(one)))
                .toList();
    }

    public String id() {
        return Words.id(name());
    }

    public String label() {
        return label;
    }

    public @Nullable Category parent() {
        return parent;
    }

    public boolean isLeaf() {
        return Stream.of(values()).noneMatch(other -> other.parent == this);
    }

    /** The id of a leaf's gauge, which counts its nodes. */
    public String gauge() {
        return "nodes-" + id();
    }

    /** Whether the other is this one, or lies below it. */
    public boolean holds(Category other) {
        return other == this || (other.parent != null && holds(other.parent));
    }

    /** What a reservation of this category makes of the nodes that it keeps empty. */
    static Category ofReservation(@Nullable Object category) {
        return switch (String.valueOf(category)) {
            case "maintenance" -> MAINTENANCE;
            case "hardware-failure", "network-failure" -> HARDWARE_FAILURE;
            case "software-failure" -> SOFTWARE_FAILURE;
            default -> RESERVED;
        };
    }

    /** @param unused what the node counts as if it is sound and empty; a reason for being out of service always holds */
    static Category ofNode(NodeState state, Category unused) {
        boolean explained = OUT_OF_SERVICE.holds(unused);
        return switch (state) {
            case MIXED, ALLOCATED, DRAINING -> ACTIVE;
            case IDLE, ASLEEP -> unused;
            case DRAINED -> explained ? unused : MAINTENANCE;
            case DOWN -> explained ? unused : OTHER_FAILURE;
            case UNKNOWN -> explained ? unused : UNKNOWN;
        };
    }
}
