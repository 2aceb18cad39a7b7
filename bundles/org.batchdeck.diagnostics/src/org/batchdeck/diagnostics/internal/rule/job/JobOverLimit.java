package org.batchdeck.diagnostics.internal.rule.job;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.diagnostics.internal.rule.Obstacle;
import org.osgi.service.component.annotations.Component;

/** Jobs that alone ask for more than a limit allows. */
@Component(service = Rule.class)
public final class JobOverLimit extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.WARNING,
            "asking for more than a limit allows",
            "Waiting does not help: lower the request, move the job to another queue or QoS, or raise the limit.",
            null);

    public JobOverLimit() {
        super("job-over-limit", "Job exceeds a limit");
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Function<Job, Obstacle> cause = Obstacle.reader(look);
        return find(look, TROUBLE, job -> cause.apply(job) == Obstacle.TOO_LARGE, JobRule::reasonOf);
    }
}
