package org.batchdeck.diagnostics.internal.rule.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.osgi.service.component.annotations.Component;

/** A licensed feature of which none is left. */
@Component(service = Rule.class)
public final class LicenseExhausted extends DescribedRule {
    private static final Property PERCENT = percent("100", "The share that is in use or reserved.");
    private static final Property AFTER = lasting("", "For how long it must be so; unset is at once.");

    public LicenseExhausted() {
        super("license-exhausted", "Licence exhausted", Category.ALLOCATION, Set.of(Part.LICENSES), PERCENT, AFTER);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        List<Finding> findings = new ArrayList<>();
        for (License license : look.snapshot().get(Part.LICENSES)) {
            if (license.total() instanceof Long total
                    && total > 0
                    && license.available() instanceof Long left
                    && (total - left) * 100 >= look.number(PERCENT) * total
                    && look.lasted(license.key()) >= look.number(AFTER)) {
                findings.add(new Finding(
                        Severity.WARNING,
                        license.key(),
                        "Licence " + license.key() + (left == 0 ? " is" : " is nearly") + " exhausted.",
                        (total - left) + " of its " + total + " are in use or reserved.",
                        "Jobs that need it wait. Look for holders that no longer use it, and at its peaks before buying more.",
                        new Link("licenses", Filter.term("name", license.name())),
                        null));
            }
        }
        return Optional.of(findings);
    }
}
