package org.batchdeck.diagnostics.internal.notify;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.send.Mail;
import org.batchdeck.connector.send.MailSetting;
import org.batchdeck.connector.send.Post;
import org.batchdeck.connector.send.Webhook;
import org.batchdeck.connector.setting.Settings;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Where a cluster's alerts go, and the sending itself. Any method may wait. */
@Component(service = Notifier.class)
public final class Notifier {
    /** The settings that name somewhere to send alerts. */
    static final List<NotifySetting> DESTINATIONS = List.of(NotifySetting.MAIL, NotifySetting.WEBHOOK);

    private static final String KIND = "notification";
    private static final String NAME = "alerts";
    private final Documents documents;
    private final Post post;

    /** @param byKey see {@link #key} */
    public record Channels(Map<String, Channel> byKey) {}

    /** @param sentence what came of it */
    public record Trial(NotifySetting destination, boolean worked, String sentence) {}

    @Activate
    public Notifier(@Reference Documents documents, @Reference Post post) {
        this.documents = documents;
        this.post = post;
    }

    public Settings<NotifySetting> settings(Cluster cluster) {
        return Notes.document(documents, cluster, KIND).read().settings(NAME, NotifySetting.class);
    }

    public Settings<MailSetting> server(Cluster cluster) {
        return post.server(cluster);
    }

    /** In both, an empty value unsets. */
    public List<Action> setting(Cluster cluster, Settings<NotifySetting> changed, Settings<MailSetting> server) {
        List<Action> actions = new ArrayList<>();
        if (!changed.values().isEmpty()) {
            actions.add(NoteAction.of(documents, cluster, KIND, Map.of(NAME, Notes.valuesOf(changed))));
        }
        if (!server.values().isEmpty()) {
            actions.add(post.setting(cluster, server));
        }
        if (actions.isEmpty()) {
            throw Fault.badInput("Name something to change.");
        }
        return actions;
    }

    /** Sends a test to each destination of settings that need not be saved yet. It leaves the heartbeat to the agent. */
    public List<Trial> test(Cluster cluster, Settings<NotifySetting> settings, Settings<MailSetting> server) {
        List<Trial> trials = new ArrayList<>();
        for (NotifySetting destination : DESTINATIONS) {
            settings.text(destination).ifPresent(address -> {
                try {
                    trials.add(new Trial(
                            destination, true, send(destination, address, server, Digest.test(cluster.name()))));
                } catch (Fault fault) {
                    trials.add(new Trial(destination, false, fault.sentence()));
                }
            });
        }
        if (trials.isEmpty()) {
            throw Fault.badInput("Give a mail address or a webhook first.");
        }
        return trials;
    }

    String send(NotifySetting destination, String address, Settings<MailSetting> server, Digest digest) {
        if (destination == NotifySetting.WEBHOOK) {
            return post.send(new Webhook(address), digest);
        }
        post.send(server, new Mail(Mail.addresses(address), digest.title(), digest.text()));
        return "The mail server took the message for " + address + ".";
    }

    Document<Channels> channels(Cluster cluster) {
        return documents.open(cluster.name(), "notified", Channels.class, 1, new Channels(Map.of()));
    }

    /** Another address is another channel, and so hears of the alerts that are open. */
    static String key(String address) {
        return Document.fingerprint(address.getBytes(StandardCharsets.UTF_8));
    }
}
