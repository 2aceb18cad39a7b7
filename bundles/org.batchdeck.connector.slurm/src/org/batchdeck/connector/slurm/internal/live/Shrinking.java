package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Snapshot;

/** The commands that take nodes from running jobs. */
final class Shrinking {
    private Shrinking() {}

    static Plan plan(JobAction action, Snapshot before) {
        Set<String> released = Set.copyOf(HostList.expand(action.argument()));
        List<Plan.Step> steps = new ArrayList<>();
        Map<String, String> refused = new LinkedHashMap<>();
        action.jobsIn(before).forEach((id, job) -> {
            String master = job.details().use().master();
            List<String> kept = HostList.expand(Objects.requireNonNullElse(job.hosts(), "")).stream()
                    .filter(host -> !released.contains(host))
                    .toList();
            if (id.contains("+")) {
                refused.put(id, "Slurm cannot resize a heterogeneous job.");
            } else if (master != null && released.contains(master)) {
                refused.put(id, "Its script runs on " + master + ", which it must keep.");
            } else if (kept.isEmpty()) {
                refused.put(id, "It must keep at least one node.");
            } else {
                List<String> command = List.of(
                        "scontrol", "update", "JobId=" + Targets.checked(id), "NodeList=" + HostList.compress(kept));
                steps.add(new Plan.Step(Commands.call(Commands.LONG, command).asPrivileged(), List.of(id)));
            }
        });
        return new Plan(
                steps,
                steps.isEmpty()
                        ? List.of()
                        : List.of(
                                "A step that uses a released node is killed on all of its nodes. The job's SLURM_ variables keep the old size;"
                                        + " scontrol writes new ones to slurm_job_ID_resize.sh in the folder that it runs in."),
                refused);
    }
}
