package org.batchdeck.diagnostics.internal.rule.job;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.diagnostics.internal.rule.Obstacle;
import org.osgi.service.component.annotations.Component;

/** Jobs that wait because others have used a limit up. */
@Component(service = Rule.class)
public final class JobAtLimit extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.NOTICE,
            "held back by a limit",
            "They start as other jobs end. \"job explain\" names the limit, and who uses it up.",
            null);

    private static final Property AFTER = lasting("", "For how long it must have waited; unset is at once.");

    public JobAtLimit() {
        super("job-at-limit", "Job held back by a limit", AFTER);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Function<Job, Obstacle> cause = Obstacle.reader(look);
        double after = look.number(AFTER);
        return find(
                look,
                TROUBLE,
                job -> cause.apply(job) == Obstacle.LIMIT && sinceSubmitted(job, look) >= after,
                JobRule::reasonOf);
    }
}
