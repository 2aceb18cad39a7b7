package org.batchdeck.diagnostics.internal.rule.job;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.rule.Fleet;
import org.batchdeck.diagnostics.internal.rule.Obstacle;
import org.osgi.service.component.annotations.Component;

/** Jobs that would not fit even if every node were in service and empty. */
@Component(service = Rule.class)
public final class JobImpossible extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.WARNING,
            "asking for what no node has",
            "Ask the owner to request less, or another queue.",
            JobVerb.CANCEL);

    private static final Property AFTER = lasting("30s", "For how long it must have waited.");

    public JobImpossible() {
        super("job-impossible", "Job asks for what no node has", Set.of(Part.JOBS, Part.NODES), AFTER);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Function<Job, Obstacle> cause = Obstacle.reader(look);
        double after = look.number(AFTER);
        Fleet fleet = new Fleet(look.snapshot().get(Part.NODES));
        return find(
                look,
                TROUBLE,
                job -> cause.apply(job) == Obstacle.NO_SUCH_NODE
                        || (job.standing().eligibility() == Eligibility.ELIGIBLE
                                && sinceSubmitted(job, look) >= after
                                && !fleet.holds(job)
                                && fleet.knows(job)),
                job -> "needs " + Fleet.needOf(job)
                        + (job.details().asked().features() instanceof String features
                                ? ", and the features " + Words.quote(features)
                                : "")
                        + ", which " + (job.queues().isEmpty() ? "the cluster" : Words.named("queue", job.queues()))
                        + " cannot give");
    }
}
