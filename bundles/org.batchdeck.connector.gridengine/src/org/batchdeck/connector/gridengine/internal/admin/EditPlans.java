package org.batchdeck.connector.gridengine.internal.admin;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.gridengine.internal.live.Reporting;
import org.batchdeck.connector.gridengine.internal.live.Site;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.gridengine.internal.schema.SchedulerSchema;
import org.batchdeck.connector.model.Snapshot;

/** The commands for an edit of any kind of object. */
public final class EditPlans {
    private EditPlans() {}

    public static Plan plan(EditAction edit, Snapshot before, Supplier<Site> sites, Qconf qconf) {
        if (edit.schema().kind() == Equipment.SCHEDULER) {
            return scheduler(edit, qconf);
        }
        Site site = sites.get();
        if (site.config().without("The present settings") instanceof String why) {
            throw Fault.failed(why);
        }
        return edit.schema().kind() == Equipment.NODE
                ? new NodeEdits(edit, site, qconf).plan(before)
                : new QueueEdits(edit, site, qconf).plan();
    }

    private static Plan scheduler(EditAction edit, Qconf qconf) {
        Steps steps = new Steps();
        Map<String, String> global = Attribute.lines(SchedulerSchema.GLOBAL, edit);
        Map<String, String> thread = Attribute.lines(SchedulerSchema.THREAD, edit);
        global.computeIfPresent("reporting_params", (key, list) -> list.replace(',', ' '));
        if (global.get("reporting_params") instanceof String list
                && !Reporting.of("reporting_params " + list).accounting()) {
            steps.warn(
                    "With %s, jobs that end are recorded nowhere, and no history can be collected.",
                    List.of("accounting off"));
        }
        configure(steps, edit.items(), qconf, global, thread);
        return steps.plan();
    }

    /** Sets some lines of the global configuration, and of the scheduler thread's. */
    public static void configure(
            Steps steps, List<String> items, Qconf qconf, Map<String, String> global, Map<String, String> thread) {
        if (!global.isEmpty()) {
            steps.whole(Steps.Stage.CHANGE, items, qconf.load("-sconf global", "-Mconf", "global", global));
        }
        if (!thread.isEmpty()) {
            steps.whole(Steps.Stage.CHANGE, items, qconf.load("-ssconf", "-Msconf", "scheduler", thread));
        }
    }
}
