package org.batchdeck.diagnostics.internal.rule.scheduler;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.agent.Collect;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.Part;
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

/** The scheduler's accounting does not answer, or its records do not arrive although they are collected. */
@Component(service = Rule.class)
public final class AccountingBehind extends DescribedRule {
    private static final Property AFTER = lasting("30m", "How far the history may lag.");

    private static final String SUBJECT = "accounting";

    private final Documents documents;
    private final Store store;

    @Activate
    public AccountingBehind(@Reference Documents documents, @Reference Store store) {
        super("accounting-behind", "Accounting behind", Category.SCHEDULER, Set.of(Part.SCHEDULER), AFTER);
        this.documents = documents;
        this.store = store;
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Cluster cluster = look.cluster();
        if (cluster.machine().isEmpty() || !look.snapshot().get(Part.SCHEDULER).accounting()) {
            return Optional.empty();
        }
        Optional<Run> collecting = Runs.of(documents, cluster)
                .read()
                .latest(Collect.ID)
                .filter(run -> look.secondsSince(run.time()) < look.number(AFTER));
        if (collecting.isPresent()
                && store.coverage(cluster.name()).collectedUntil() instanceof Instant until
                && look.secondsSince(until) >= look.number(AFTER)) {
            return finding(
                    collecting.get().failure() == null ? Severity.WARNING : Severity.SERIOUS,
                    "The history of jobs ends " + Durations.format(look.secondsSince(until)) + " ago. "
                            + Objects.requireNonNullElse(collecting.get().failure(), "It is catching up."));
        }
        return look.recent(Part.CONTROL, Duration.ofMinutes(2)).services().stream()
                .filter(service -> service.id().equals(SUBJECT) && Boolean.FALSE.equals(service.up()))
                .findFirst()
                .map(down -> finding(
                        Severity.SERIOUS,
                        ("The accounting database does not answer. " + String.join(" ", down.messages())).strip()))
                .orElse(Optional.of(List.of()));
    }

    private static Optional<List<Finding>> finding(Severity severity, String evidence) {
        return Optional.of(List.of(new Finding(
                severity,
                SUBJECT,
                "Accounting is behind.",
                evidence,
                "Check the accounting daemon and its database. Close no month until it has caught up.",
                new Link("collections", ""),
                null)));
    }
}
