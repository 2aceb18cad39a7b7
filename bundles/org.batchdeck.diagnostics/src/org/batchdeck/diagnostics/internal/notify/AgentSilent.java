package org.batchdeck.diagnostics.internal.notify;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Durations;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Lets a workbench, or a monitoring system that runs {@code show alerts}, see that the agent has died. */
@Component(service = Rule.class)
public final class AgentSilent implements Rule {
    private static final Property AFTER = Property.of(
                    "AFTER", "", "After", ValueForm.DURATION, "How long the agent may go without a heartbeat.")
            .usually("300");
    private final Documents documents;

    @Activate
    public AgentSilent(@Reference Documents documents) {
        this.documents = documents;
    }

    @Override
    public String id() {
        return "agent-silent";
    }

    @Override
    public String title() {
        return "Agent silent";
    }

    @Override
    public Category category() {
        return Category.SCHEDULER;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of();
    }

    @Override
    public List<Property> thresholds() {
        return List.of(AFTER);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Heartbeat.Beat beat = Heartbeat.of(documents, look.cluster()).read();
        if (beat.time() == null || look.cluster().can(Capability.DEMO)) {
            return Optional.empty();
        }
        long silence = look.secondsSince(beat.time());
        return Optional.of(
                silence <= look.number(AFTER)
                        ? List.of()
                        : List.of(new Finding(
                                Finding.Severity.SERIOUS,
                                "agent",
                                "The agent is silent.",
                                "Its last heartbeat came from " + beat.machine() + " " + Durations.format(silence)
                                        + " ago.",
                                "Start it again: until then no trigger fires. If it has been retired, switch this rule off.",
                                null,
                                null)));
    }
}
