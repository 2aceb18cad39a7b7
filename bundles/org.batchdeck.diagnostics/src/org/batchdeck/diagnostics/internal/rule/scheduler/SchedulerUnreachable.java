package org.batchdeck.diagnostics.internal.rule.scheduler;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.osgi.service.component.annotations.Component;

/** The scheduler gives no answer, or none that can be read. */
@Component(service = Rule.class)
public final class SchedulerUnreachable extends DescribedRule {
    private static final Property AFTER = lasting("", "For how long it must be silent; unset is at once.");

    public SchedulerUnreachable() {
        super(
                "scheduler-unreachable",
                "Scheduler unreachable",
                Category.SCHEDULER,
                Set.of(Part.SCHEDULER, Part.NODES, Part.JOBS),
                AFTER);
    }

    @Override
    public boolean judgesFailures() {
        return true;
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        if (look.cluster().can(Capability.SAVED)) {
            return Optional.empty();
        }
        return Optional.of(Stream.of(Part.SCHEDULER, Part.NODES, Part.JOBS)
                .flatMap(part -> look.snapshot().reading(part).map(Reading::failure).stream())
                .findFirst()
                .filter(why -> look.lasted(Control.SCHEDULER) >= look.number(AFTER))
                .map(why -> new Finding(
                        Severity.CRITICAL,
                        Control.SCHEDULER,
                        "The scheduler cannot be reached or read.",
                        why,
                        "Check the connection, and that the controller runs. Running jobs go on meanwhile, and other alerts stay as they were.",
                        null,
                        null))
                .stream()
                .toList());
    }
}
