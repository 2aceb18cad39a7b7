package org.batchdeck.connector.rule;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.setting.Property;

/** Registered as a service, it is checked on every cluster, and its findings are alerts. */
public interface Rule {
    /** What its findings' subjects are. */
    enum Category {
        QUEUE,
        HOST,
        JOB,
        SCHEDULER,
        ALLOCATION
    }

    /** Lower case with dashes. */
    String id();

    /** Such as "Node down". */
    String title();

    Category category();

    /** While one of these cannot be read, it is not asked, and its alerts neither rise nor clear. */
    Set<Part<?>> parts();

    /** Whether it is asked even then, since such a failure is what it looks for. */
    default boolean judgesFailures() {
        return false;
    }

    /** What a team may tune, each with a usual value. */
    default List<Property> thresholds() {
        return List.of();
    }

    /**
     * Empty when it does not apply to this cluster. A rule of {@link Category#HOST} names one node as each subject. If it
     * throws, its alerts neither rise nor clear.
     */
    Optional<List<Finding>> check(Look look);
}
