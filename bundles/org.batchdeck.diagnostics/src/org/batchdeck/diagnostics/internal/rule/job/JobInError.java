package org.batchdeck.diagnostics.internal.rule.job;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.diagnostics.internal.rule.Obstacle;
import org.osgi.service.component.annotations.Component;

/** Jobs that will not start until someone repairs them, for a cause that no other rule tells. */
@Component(service = Rule.class)
public final class JobInError extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.WARNING,
            "in error",
            "Mend the cause, which \"job explain\" tells, and then release the job.",
            JobVerb.RELEASE);

    public JobInError() {
        super("job-error", "Job in error");
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Function<Job, Obstacle> cause = Obstacle.reader(look);
        return find(
                look,
                TROUBLE,
                job -> job.standing().eligibility() == Eligibility.ERROR && cause.apply(job) == Obstacle.OTHER,
                JobRule::reasonOf);
    }
}
