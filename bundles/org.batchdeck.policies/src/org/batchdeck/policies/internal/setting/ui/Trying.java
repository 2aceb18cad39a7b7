package org.batchdeck.policies.internal.setting.ui;

import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.ui.Desk;
import org.eclipse.swt.widgets.Shell;

/** Where every editor's "Try on Last Month" leads. */
final class Trying {
    private Trying() {}

    /** @param edited the driver's settings that differ from the cluster's, in their forms; an empty value unsets */
    static void onLastMonth(Shell editor, Desk desk, Cluster cluster, Map<String, String> edited) {
        throw Fault.failed("No comparison of policies is installed.");
    }
}
