package org.batchdeck.diagnostics.internal.rule.job;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Durations;
import org.osgi.service.component.annotations.Component;

/** Jobs that could run, and are always passed over. */
@Component(service = Rule.class)
public final class JobStarving extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.WARNING,
            "eligible, and waiting for too long",
            "Run the job next, or reserve nodes for it. If this is common, give waiting more weight in the priority.",
            JobVerb.RUN_NEXT);

    private static final Property AFTER = lasting("2d", "For how long an eligible job may wait.");

    public JobStarving() {
        super("job-starving", "Job starving", AFTER);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        double after = look.number(AFTER);
        ToLongFunction<Job> waited = job ->
                job.times().eligible() instanceof Instant since ? look.secondsSince(since) : sinceSubmitted(job, look);
        return find(
                look,
                TROUBLE,
                job -> job.standing().eligibility() == Eligibility.ELIGIBLE && waited.applyAsLong(job) >= after,
                job -> "has waited for " + Durations.format(waited.applyAsLong(job)));
    }
}
