package org.batchdeck.diagnostics.internal.rule.job;

import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Durations;
import org.osgi.service.component.annotations.Component;

/** Held jobs that may have been forgotten. */
@Component(service = Rule.class)
public final class JobLongHeld extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.NOTICE,
            "held, and perhaps forgotten",
            "Ask the owner whether to release or cancel the job.",
            JobVerb.RELEASE);

    private static final Property AFTER = lasting("3d", "The age, from its submission, at which a held job counts.");

    public JobLongHeld() {
        super("job-held", "Job long held", AFTER);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        double after = look.number(AFTER);
        return find(
                look,
                TROUBLE,
                job -> job.standing().eligibility() == Eligibility.HELD && sinceSubmitted(job, look) >= after,
                job -> "was submitted " + Durations.format(sinceSubmitted(job, look)) + " ago, and " + reasonOf(job));
    }
}
