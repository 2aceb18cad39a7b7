package org.batchdeck.organization.internal.credential;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.limit.JobIndex;
import org.batchdeck.connector.limit.LimitUse;
import org.batchdeck.connector.limit.Lineage;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** Raises an alert for a limit that holds jobs back, where the scheduler gives those no reason. */
@Component(service = Rule.class)
public final class QuotaReached extends DescribedRule {
    private static final Property AFTER = lasting("", "For how long it must be so; unset is at once.");

    public QuotaReached() {
        super("quota-reached", "Quota reached", Category.ALLOCATION, Set.of(Part.JOBS), AFTER);
    }

    /** The limits are read only while such jobs wait. */
    @Override
    public Optional<List<Finding>> check(Look look) {
        List<Job> jobs = look.snapshot().get(Part.JOBS);
        if (look.cluster().machine().isEmpty() || jobs.stream().noneMatch(QuotaReached::waitsUnexplained)) {
            return Optional.of(List.of());
        }
        JobIndex index = new JobIndex(jobs, new Lineage(List.of()));
        List<Finding> findings = new ArrayList<>();
        for (Limit limit : look.recent(Part.LIMITS, Duration.ofSeconds(30))) {
            for (LimitUse use :
                    limit.measure() == Limit.Measure.SUBMITTED_JOBS ? List.<LimitUse>of() : LimitUse.of(limit, index)) {
                if (use.state() == LimitUse.State.REACHED) {
                    List<Credential.Ref> covers = Stream.concat(
                                    limit.covers().stream(), Stream.ofNullable(use.subject()))
                            .toList();
                    List<String> waiting = index.covered(covers).stream()
                            .filter(QuotaReached::waitsUnexplained)
                            .map(Job::id)
                            .toList();
                    String subject = limit.holder().words() + ": " + use.measure()
                            + (covers.isEmpty()
                                    ? ""
                                    : " of "
                                            + Words.some(covers.stream()
                                                    .map(Credential.Ref::words)
                                                    .toList()));
                    if (!waiting.isEmpty() && look.lasted(subject) >= look.number(AFTER)) {
                        findings.add(new Finding(
                                Severity.NOTICE,
                                subject,
                                "A limit holds back " + Words.named("job", waiting) + ": " + subject + ".",
                                use.words() + " are in use.",
                                "They start as other jobs end. Raise the limit if the cluster has room.",
                                new Link(
                                        LimitsDataset.ID,
                                        Filter.term("name", limit.holder().name())),
                                null,
                                waiting));
                    }
                }
            }
        }
        return Optional.of(findings);
    }

    private static boolean waitsUnexplained(Job job) {
        return job.standing().eligibility() == Eligibility.ELIGIBLE
                && job.standing().reason() == null;
    }
}
