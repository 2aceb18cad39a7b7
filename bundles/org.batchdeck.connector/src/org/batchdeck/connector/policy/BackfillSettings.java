package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** Which jobs may start ahead of those that hold a reservation, and how often the scheduler looks. */
public final class BackfillSettings {
    public static final Property BACKFILL = Property.of(
                    "BACKFILL",
                    PolicySections.BACKFILL,
                    "Backfill",
                    ValueForm.CHOICE,
                    "The order in which jobs are tried in the room that is left.",
                    "none",
                    "first-fit",
                    "shortest-first",
                    "best-fit",
                    "greedy")
            .usually("first-fit");
    public static final Property BACKFILL_DEPTH = Property.of(
            "BACKFILL_DEPTH",
            PolicySections.BACKFILL,
            "Depth",
            ValueForm.COUNT,
            "How many waiting jobs are looked at, from the first that cannot start.");
    public static final Property BACKFILL_METRIC = Property.of(
                    "BACKFILL_METRIC",
                    PolicySections.BACKFILL,
                    "Fit by",
                    ValueForm.CHOICE,
                    "What best fit and greedy make the most of.",
                    "cores",
                    "seconds",
                    "core-seconds",
                    "pe",
                    "pe-seconds")
            .usually("cores");
    public static final Property BACKFILL_WINDOW = Property.of(
                    "BACKFILL_WINDOW",
                    PolicySections.BACKFILL,
                    "Window",
                    ValueForm.DURATION,
                    "No reservation is made further ahead than this.")
            .within(1, PolicyModel.LONGEST);
    public static final Property BACKFILL_RESOLUTION = Property.of(
                    "BACKFILL_RESOLUTION",
                    PolicySections.BACKFILL,
                    "Resolution",
                    ValueForm.DURATION,
                    "The start and the end of a reservation are rounded down to multiples of this.")
            .within(1, 86_400);
    public static final Property BACKFILL_INTERVAL = Property.of(
                    "BACKFILL_INTERVAL",
                    PolicySections.BACKFILL,
                    "Backfill interval",
                    ValueForm.DURATION,
                    "Between these times jobs start only in priority order.")
            .within(1, 86_400);
    public static final Property SCHEDULING_INTERVAL = Property.of(
                    "SCHEDULING_INTERVAL",
                    PolicySections.BACKFILL,
                    "Scheduling interval",
                    ValueForm.DURATION,
                    "Jobs start only this often, rather than at each change.")
            .within(1, 86_400);

    static final List<Property> ALL = List.of(
            BACKFILL,
            BACKFILL_DEPTH,
            BACKFILL_METRIC,
            BACKFILL_WINDOW,
            BACKFILL_RESOLUTION,
            BACKFILL_INTERVAL,
            SCHEDULING_INTERVAL);

    private BackfillSettings() {}
}
