package org.batchdeck.diagnostics.internal.trigger;

import java.time.Duration;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.Map;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.send.Post;
import org.batchdeck.connector.task.Task;
import org.batchdeck.diagnostics.internal.alert.Alerts;
import org.batchdeck.diagnostics.internal.alert.CheckRules;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Every half minute, the agent fires the triggers that are due. A workbench never does. */
@Component(service = Task.class)
public final class FireTriggers implements Task {
    private final Documents documents;
    private final Events events;
    private final Post post;
    private final Changes changes;
    private final Alerts alerts;

    @Activate
    public FireTriggers(
            @Reference Documents documents,
            @Reference Events events,
            @Reference Post post,
            @Reference Changes changes,
            @Reference Alerts alerts) {
        this.documents = documents;
        this.events = events;
        this.post = post;
        this.changes = changes;
        this.alerts = alerts;
    }

    @Override
    public String id() {
        return "fire-triggers";
    }

    @Override
    public Duration every() {
        return Duration.ofSeconds(30);
    }

    @Override
    public int rank() {
        return CheckRules.RANK + 2;
    }

    @Override
    public boolean repeatable() {
        return true;
    }

    @Override
    public Duration notedEvery() {
        return Duration.ofHours(1);
    }

    @Override
    public boolean suits(Cluster cluster, Role role) {
        return role == Role.AGENT
                && cluster.can(Capability.WATCH)
                && !cluster.can(Capability.SAVED)
                && !(new TriggerBook(documents, cluster).all().isEmpty()
                        && Journal.of(documents, cluster).read().memories().isEmpty());
    }

    @Override
    public Done run(Cluster cluster, Role role) {
        TriggerBook book = new TriggerBook(documents, cluster);
        book.consent().publish();
        Map<Trigger.On, Table> read = new EnumMap<>(Trigger.On.class);
        return new Round(Journal.of(documents, cluster), book::all, InstantSource.system())
                .run(
                        (trigger, from) -> events.of(cluster, trigger, from, read),
                        new Dispatch(book, post, changes, alerts));
    }
}
