package org.batchdeck.organization.internal.credential;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.limit.LimitUse;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.rule.Throttle;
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

    @Override
    public Optional<List<Finding>> check(Look look) {
        List<Finding> findings = new ArrayList<>();
        for (Throttle throttle : Throttle.in(look)) {
            LimitUse use = throttle.use();
            String subject = use.limit().holder().words() + ": " + use.measure()
                    + (throttle.covers().isEmpty()
                            ? ""
                            : " of "
                                    + Words.some(throttle.covers().stream()
                                            .map(Credential.Ref::words)
                                            .toList()));
            if (look.lasted(subject) >= look.number(AFTER)) {
                findings.add(new Finding(
                        Severity.NOTICE,
                        subject,
                        "A limit holds back " + Words.named("job", throttle.jobs()) + ": " + subject + ".",
                        use.words() + " are in use.",
                        "They start as other jobs end. Raise the limit if the cluster has room.",
                        new Link(
                                LimitsDataset.ID,
                                Filter.term("name", use.limit().holder().name())),
                        null,
                        throttle.jobs()));
            }
        }
        return Optional.of(findings);
    }
}
