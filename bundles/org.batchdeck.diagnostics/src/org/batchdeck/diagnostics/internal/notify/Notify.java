package org.batchdeck.diagnostics.internal.notify;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.send.MailSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.task.Task;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.alert.Alerts;
import org.batchdeck.diagnostics.internal.alert.CheckRules;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Every half minute, sends what each destination has not been told. */
@Component(service = Task.class)
public final class Notify implements Task {
    private final Alerts alerts;
    private final Notifier notifier;

    @Activate
    public Notify(@Reference Alerts alerts, @Reference Notifier notifier) {
        this.alerts = alerts;
        this.notifier = notifier;
    }

    @Override
    public String id() {
        return "notify";
    }

    @Override
    public Duration every() {
        return Duration.ofSeconds(30);
    }

    @Override
    public int rank() {
        return CheckRules.RANK + 1;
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
        return Notifier.DESTINATIONS.stream().anyMatch(notifier.settings(cluster)::has)
                || !notifier.channels(cluster).read().byKey().isEmpty();
    }

    @Override
    public Done run(Cluster cluster, Role role) {
        Settings<NotifySetting> settings = notifier.settings(cluster);
        Settings<MailSetting> server = notifier.server(cluster);
        Finding.Severity least = Words.choose(
                "severity", settings.text(NotifySetting.SEVERITY).orElse("serious"), Finding.Severity.class);
        Document<Notifier.Channels> document = notifier.channels(cluster);
        Map<String, Channel> channels = new HashMap<>(document.read().byKey());
        channels.keySet()
                .retainAll(Notifier.DESTINATIONS.stream()
                        .flatMap(one -> settings.text(one).stream())
                        .map(Notifier::key)
                        .toList());
        List<String> said = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (NotifySetting destination : Notifier.DESTINATIONS) {
            if (settings.text(destination).orElse(null) instanceof String address) {
                Instant now = Instant.now();
                Channel before = channels.getOrDefault(Notifier.key(address), Channel.opened(now));
                Channel after = before.tell(
                        alerts.history(cluster, new Period(before.from(), null)),
                        least,
                        Notifier.key(server.toString()),
                        now,
                        news -> said.add(notifier.send(destination, address, server, Digest.of(cluster.name(), news))));
                channels.put(Notifier.key(address), after);
                Optional.ofNullable(after.trouble()).ifPresent(trouble -> failures.add(trouble.sentence()));
            }
            // After each, so that a stop while the next one hangs repeats nothing.
            document.change(old -> new Notifier.Channels(channels));
        }
        return new Done(null, said.isEmpty() ? "Sent nothing." : String.join(" ", said), failures);
    }
}
