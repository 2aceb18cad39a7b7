package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.setting.Setting;

/** The sections of a policy's settings. Each is one editor, on every scheduler. */
public final class PolicySections {
    public static final String FAIR_SHARE = "Fair share";
    public static final String PRIORITY = "Priority";
    public static final String JOBS = "Jobs";
    public static final String RESERVATIONS = "Reservations";
    public static final String VIOLATIONS = "Resource violations";
    public static final String NODES = "Nodes";
    public static final String PARTITIONS = "Partitions";
    public static final String BACKFILL = "Backfill";
    public static final String PREEMPTION = "Preemption";

    public static final List<String> ALL =
            List.of(FAIR_SHARE, PRIORITY, JOBS, RESERVATIONS, VIOLATIONS, NODES, PARTITIONS, BACKFILL, PREEMPTION);

    private PolicySections() {}

    /** A section for one group of an editor's settings, such as "Priority: Service". */
    public static String group(String editor, String group) {
        return editor + ": " + group;
    }

    public static String editorOf(Setting setting) {
        return setting.description().section().split(": ", 2)[0];
    }
}
