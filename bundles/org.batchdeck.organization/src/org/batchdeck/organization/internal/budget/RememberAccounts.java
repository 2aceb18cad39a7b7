package org.batchdeck.organization.internal.budget;

import java.time.Duration;
import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.task.Task;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Notes the accounts and caps that the collector has read, so that one which comes and goes unwatched is still charged rightly. */
@Component
public final class RememberAccounts implements Task {
    private final Documents documents;

    @Activate
    public RememberAccounts(@Reference Documents documents) {
        this.documents = documents;
    }

    @Override
    public String id() {
        return "remember-accounts";
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(5);
    }

    @Override
    public boolean repeatable() {
        return true;
    }

    @Override
    public boolean suits(Cluster cluster, Role role) {
        return cluster.machine().isPresent() && !cluster.upstream().follows();
    }

    @Override
    public Done run(Cluster cluster, Role role) {
        Snapshot latest = cluster.latest();
        FormerAccounts.remember(documents, cluster, latest);
        return new Done(
                null,
                latest.find(Part.CREDENTIALS).isPresent()
                        ? "Noted where the accounts stand."
                        : "No accounts have been read.",
                List.of());
    }
}
