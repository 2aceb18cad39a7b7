package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** Which jobs may start ahead of those that hold a reservation. */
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

    static final List<Property> ALL = List.of(BACKFILL);

    private BackfillSettings() {}
}
