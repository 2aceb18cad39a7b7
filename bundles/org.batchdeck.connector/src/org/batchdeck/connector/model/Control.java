package org.batchdeck.connector.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the scheduler itself runs.
 *
 * @param controllers the primary first
 * @param scheduling whether it starts jobs; null where it has no such switch, and only its queues can be stopped
 * @param settings in the form of its driver's {@code Schema}, by their ids
 * @param services itself, and whatever else it talks to
 */
public record Control(
        List<Controller> controllers,
        @Nullable Boolean scheduling,
        Map<String, String> settings,
        List<Service> services) {
    /** The name of the one scheduler, as the item of a change, and the id of its own service. */
    public static final String SCHEDULER = "scheduler";

    /** @param up null when it cannot be asked */
    public record Controller(String host, @Nullable Boolean up, boolean inCharge) {}

    /**
     * @param id what {@code Driver.serviceOf} gives for the commands that go to it
     * @param type such as "Accounting database"
     * @param messages what the scheduler says of it, as sentences
     */
    public record Service(
            String id,
            String type,
            @Nullable String address,
            @Nullable Boolean up,
            List<String> messages) {}
}
