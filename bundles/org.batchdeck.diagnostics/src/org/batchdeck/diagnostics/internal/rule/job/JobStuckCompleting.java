package org.batchdeck.diagnostics.internal.rule.job;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Durations;
import org.osgi.service.component.annotations.Component;

/** Jobs that have ended and still hold their nodes. */
@Component(service = Rule.class)
public final class JobStuckCompleting extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.WARNING,
            "stuck completing",
            "Look on its nodes for an epilog that hangs, or a process that waits for a file system. A reboot frees them.",
            null);

    private static final Property AFTER = lasting("10m", "For how long a job may be completing.");

    public JobStuckCompleting() {
        super("job-completing", "Job stuck completing", AFTER);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        double after = look.number(AFTER);
        ToLongFunction<Job> stuck = job -> job.times().end() instanceof Instant end && end.isBefore(look.now())
                ? look.secondsSince(end)
                : look.lasted(job.id());
        return find(
                look,
                TROUBLE,
                job -> job.state() == JobState.COMPLETING && stuck.applyAsLong(job) >= after,
                job -> "has been completing for " + Durations.format(stuck.applyAsLong(job))
                        + (job.hosts() == null ? "" : " on " + job.hosts()));
    }
}
