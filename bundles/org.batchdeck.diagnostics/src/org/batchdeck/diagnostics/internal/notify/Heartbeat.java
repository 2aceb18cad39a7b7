package org.batchdeck.diagnostics.internal.notify;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.send.Post;
import org.batchdeck.connector.send.Webhook;
import org.batchdeck.connector.task.Task;
import org.batchdeck.diagnostics.internal.alert.CheckRules;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Each minute the agent writes down that it lives, and tells a watcher outside. */
@Component(service = Task.class)
public final class Heartbeat implements Task {
    private final Documents documents;
    private final Notifier notifier;
    private final Post post;

    /**
     * @param time null if no agent has ever run
     * @param failure why the watcher was not reached; null if it was, or there is none
     */
    public record Beat(
            @Nullable Instant time,
            String machine,
            @Nullable String failure) {}

    @Activate
    public Heartbeat(@Reference Documents documents, @Reference Notifier notifier, @Reference Post post) {
        this.documents = documents;
        this.notifier = notifier;
        this.post = post;
    }

    static Document<Beat> of(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "heartbeat", Beat.class, 1, new Beat(null, "", null));
    }

    @Override
    public String id() {
        return "heartbeat";
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(1);
    }

    /** Before the rules, so that an agent run from cron does not report its own absence. */
    @Override
    public int rank() {
        return CheckRules.RANK - 1;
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
        return role == Role.AGENT && cluster.can(Capability.WATCH) && !cluster.can(Capability.SAVED);
    }

    @Override
    public Done run(Cluster cluster, Role role) {
        Document<Beat> document = of(documents, cluster);
        document.change(old -> new Beat(Instant.now(), Home.machine(), null));
        try {
            return new Done(
                    null,
                    notifier.settings(cluster)
                            .text(NotifySetting.HEARTBEAT)
                            .map(url -> post.ping(new Webhook(url)))
                            .orElse("Alive."),
                    List.of());
        } catch (Fault fault) {
            document.change(beat -> new Beat(beat.time(), beat.machine(), fault.sentence()));
            throw fault;
        }
    }
}
