package org.batchdeck.diagnostics.internal.rule.scheduler;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.agent.Collect;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.task.Run;
import org.batchdeck.connector.task.Runs;
import org.batchdeck.connector.text.Durations;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The agent no longer collects, or each collection fails. A workbench that was closed is no failure. */
@Component(service = Rule.class)
public final class CollectionStopped extends DescribedRule {
    private static final Property AFTER = lasting("15m", "For how long nothing may be collected.");

    private final Documents documents;

    @Activate
    public CollectionStopped(@Reference Documents documents) {
        super("collection-stopped", "Collection stopped", Category.SCHEDULER, Set.of(), AFTER);
        this.documents = documents;
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Run latest =
                Runs.of(documents, look.cluster()).read().latest(Collect.ID).orElse(null);
        if (latest == null || look.cluster().machine().isEmpty()) {
            return Optional.empty();
        }
        long age = look.secondsSince(latest.time());
        if (age >= look.number(AFTER)) {
            return Optional.of(
                    latest.byAgent()
                            ? List.of(
                                    finding(
                                            Severity.SERIOUS,
                                            "The last collection was " + Durations.format(age) + " ago, by "
                                                    + latest.runner() + ".",
                                            "Start the agent again. Job records are read later, but the samples of this time are lost."))
                            : List.of());
        }
        return Optional.of(
                latest.failure() instanceof String why && look.lasted("failing") >= look.number(AFTER)
                        ? List.of(finding(
                                Severity.WARNING,
                                "Each collection fails. " + why,
                                "Mend what the failure names; the next collection then catches up."))
                        : List.of());
    }

    private static Finding finding(Severity severity, String evidence, String advice) {
        return new Finding(
                severity, "collector", "Collection has stopped.", evidence, advice, new Link("collections", ""), null);
    }
}
