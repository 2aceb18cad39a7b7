package org.batchdeck.diagnostics.internal.rule.job;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** Jobs that start again and again. */
@Component(service = Rule.class)
public final class JobRequeued extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.WARNING,
            "requeued too often",
            "Hold the job, and see whether it or its nodes end each attempt.",
            JobVerb.HOLD);

    private static final Property TIMES =
            threshold("TIMES", "Requeues", ValueForm.COUNT, "3", "How many are too many.");

    public JobRequeued() {
        super("job-requeued", "Job requeued too often", TIMES);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        double times = look.number(TIMES);
        return find(
                look,
                TROUBLE,
                job -> !job.state().ended()
                        && job.standing().restarts() instanceof Integer restarts
                        && restarts >= times,
                job -> "has been requeued "
                        + Words.count(Objects.requireNonNullElse(job.standing().restarts(), 0), "time"));
    }
}
