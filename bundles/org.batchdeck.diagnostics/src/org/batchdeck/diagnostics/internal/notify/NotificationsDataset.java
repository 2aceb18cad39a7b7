package org.batchdeck.diagnostics.internal.notify;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.send.Webhook;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code notifications}. */
@Component(service = Dataset.class)
public final class NotificationsDataset extends LiveDataset<NotificationsDataset.Row> {
    private final Documents documents;
    private final Notifier notifier;

    record Row(
            NotifySetting kind,
            String address,
            @Nullable Instant last,
            @Nullable String failure,
            @Nullable Instant retry) {}

    @Activate
    public NotificationsDataset(@Reference Documents documents, @Reference Notifier notifier) {
        this.documents = documents;
        this.notifier = notifier;
    }

    @Override
    public String id() {
        return "notifications";
    }

    @Override
    public String description() {
        return "Where alerts are sent and how that went, and when the agent was last seen.";
    }

    @Override
    protected List<Field<Row>> fields() {
        return List.of(
                Field.of("kind", "Kind", Unit.TEXT, row -> row.kind.id()),
                Field.of("address", "Address", Unit.TEXT, Row::address),
                Field.of("last", "Last", Unit.TIME, Row::last),
                Field.of("failure", "Failure", Unit.TEXT, Row::failure),
                Field.of("retry", "Next try", Unit.TIME, Row::retry));
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        Cluster cluster = oneCluster.onlyCluster();
        cluster.upstream().catchUp();
        Settings<NotifySetting> settings = notifier.settings(cluster);
        List<Row> rows = new ArrayList<>();
        for (NotifySetting kind : Notifier.DESTINATIONS) {
            settings.text(kind).ifPresent(address -> {
                Channel channel = notifier.channels(cluster)
                        .read()
                        .byKey()
                        .getOrDefault(Notifier.key(address), Channel.opened(Instant.EPOCH));
                Channel.Trouble trouble = channel.trouble();
                rows.add(new Row(
                        kind,
                        kind == NotifySetting.MAIL ? address : new Webhook(address).toString(),
                        channel.sent().isEmpty() ? null : channel.sent().getLast(),
                        trouble == null ? null : trouble.sentence(),
                        trouble == null ? null : trouble.next()));
            });
        }
        Heartbeat.Beat beat = Heartbeat.of(documents, cluster).read();
        rows.add(new Row(
                NotifySetting.HEARTBEAT,
                settings.text(NotifySetting.HEARTBEAT)
                        .map(url -> new Webhook(url).toString())
                        .orElse(""),
                beat.time(),
                beat.failure(),
                null));
        return rows;
    }
}
