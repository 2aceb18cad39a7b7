package org.batchdeck.diagnostics.internal.alert;

import java.time.Duration;
import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.task.Task;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Every half minute, asks the rules. */
@Component(service = Task.class)
public final class CheckRules implements Task {
    /** A task that acts on alerts has a higher one. */
    public static final int RANK = 50;

    private final Alerts alerts;

    @Activate
    public CheckRules(@Reference Alerts alerts) {
        this.alerts = alerts;
    }

    @Override
    public String id() {
        return "check-rules";
    }

    @Override
    public Duration every() {
        return Duration.ofSeconds(30);
    }

    @Override
    public int rank() {
        return RANK;
    }

    /** In a workbench, the demo is checked by the views that show its alerts. */
    @Override
    public boolean suits(Cluster cluster, Role role) {
        return cluster.can(Capability.WATCH)
                && !cluster.can(Capability.SAVED)
                && (role == Role.AGENT || !cluster.can(Capability.DEMO));
    }

    @Override
    public boolean repeatable() {
        return true;
    }

    @Override
    public Duration notedEvery() {
        return Duration.ofMinutes(10);
    }

    /** What a rule cannot read is the collector's failure, and an alert, so it is none of this task. */
    @Override
    public Done run(Cluster cluster, Role role) {
        Ledger ledger = alerts.check(cluster);
        long checked = ledger.rules().values().stream()
                .filter(entry -> entry.kind() == Verdict.Kind.CHECKED)
                .count();
        return new Done(
                null,
                "Checked " + Words.count(checked, "rule") + ", which leave "
                        + Words.count(ledger.open().size(), "alert") + " open.",
                List.of());
    }
}
