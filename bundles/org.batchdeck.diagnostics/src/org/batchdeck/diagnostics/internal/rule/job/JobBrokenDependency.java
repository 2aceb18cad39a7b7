package org.batchdeck.diagnostics.internal.rule.job;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.diagnostics.internal.rule.Obstacle;
import org.osgi.service.component.annotations.Component;

/** Jobs whose dependency can never be met. */
@Component(service = Rule.class)
public final class JobBrokenDependency extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.WARNING,
            "waiting on a dependency that cannot be met",
            "Cancel the job and submit the chain again, or remove the dependency.",
            JobVerb.CANCEL);

    public JobBrokenDependency() {
        super("job-dependency", "Dependency cannot be met");
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Function<Job, Obstacle> cause = Obstacle.reader(look);
        return find(
                look,
                TROUBLE,
                job -> cause.apply(job) == Obstacle.BROKEN_DEPENDENCY,
                job -> reasonOf(job)
                        + job.details().asked().dependencies().stream()
                                .limit(1)
                                .map(one -> ", and waits for job " + one.job() + " (" + one.condition() + ")")
                                .collect(Collectors.joining()));
    }
}
