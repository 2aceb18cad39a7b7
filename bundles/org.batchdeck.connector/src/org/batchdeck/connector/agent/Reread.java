package org.batchdeck.connector.agent;

import java.time.Duration;
import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.JobCollection;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.task.Task;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads the last day again, for records that came later than the usual overlap, as after an accounting outage. */
@Component(service = Task.class)
public final class Reread implements Task {
    private static final Duration OVERLAP = Duration.ofHours(30);

    private final Store store;

    @Activate
    public Reread(@Reference Store store) {
        this.store = store;
    }

    @Override
    public String id() {
        return "reread";
    }

    @Override
    public Duration every() {
        return Duration.ofHours(6);
    }

    @Override
    public int rank() {
        return 20;
    }

    @Override
    public boolean suits(Cluster cluster, Role role) {
        return cluster.can(Capability.HISTORY)
                && !cluster.can(Capability.DEMO)
                && store.coverage(cluster.name()).collectedUntil() != null;
    }

    @Override
    public Done run(Cluster cluster, Role role) {
        long records = new JobCollection(store, cluster)
                .forward(OVERLAP, Duration.ZERO)
                .records();
        return new Done(records, "Read " + Words.count(records, "job record") + " again.", List.of());
    }
}
