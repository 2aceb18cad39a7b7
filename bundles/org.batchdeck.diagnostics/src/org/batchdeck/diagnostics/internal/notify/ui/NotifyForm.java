package org.batchdeck.diagnostics.internal.notify.ui;

import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.send.MailSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.diagnostics.internal.alert.AlertsDataset;
import org.batchdeck.diagnostics.internal.notify.Notifier;
import org.batchdeck.diagnostics.internal.notify.NotifySetting;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.Aid;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.eclipse.swt.widgets.Shell;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Offers the form above the alerts. */
@Component
public final class NotifyForm implements RowActions {
    private final Notifier notifier;
    private final Changes changes;

    private record Seen(Settings<NotifySetting> settings, Settings<MailSetting> server) {}

    @Activate
    public NotifyForm(@Reference Notifier notifier, @Reference Changes changes) {
        this.notifier = notifier;
        this.changes = changes;
    }

    @Override
    public String dataset() {
        return AlertsDataset.ID;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        return List.of();
    }

    @Override
    public List<Offer> general(Desk desk) {
        Cluster cluster = desk.cluster();
        return List.of(new Offer(
                "Notification…",
                Changes.locked(cluster).orElse(null),
                shell -> desk.inBackground(
                        shell,
                        () -> new Seen(notifier.settings(cluster), notifier.server(cluster)),
                        seen -> open(shell, desk, cluster, seen))));
    }

    private void open(Shell shell, Desk desk, Cluster cluster, Seen seen) {
        List<FormField> fields = Stream.concat(
                        fields(NotifySetting.class, seen.settings, desk), fields(MailSetting.class, seen.server, desk))
                .toList();
        Function<FormValues, Seen> typed = values -> new Seen(
                Settings.typed(values.typed(NotifySetting.class), ZonedDateTime.now(desk.zone())),
                Settings.typed(values.typed(MailSetting.class), ZonedDateTime.now(desk.zone())));
        Aid test = values -> {
            Seen now = typed.apply(values);
            return Aid.Advice.saying(
                    notifier.test(cluster, now.settings, now.server).stream()
                            .map(Notifier.Trial::sentence)
                            .toList(),
                    null);
        };
        FormDialog.of(
                        shell,
                        desk,
                        "Notification",
                        "Serious alerts of " + cluster.name()
                                + " and their recoveries arrive here. A test is sent from this machine.",
                        fields)
                .markingChanges()
                .open("Continue", Map.of("Send a Test", test), (values, progress) -> {
                    Seen now = typed.apply(values);
                    return new ChangeDialog(desk, changes, cluster)
                            .plan(
                                    notifier.setting(
                                            cluster,
                                            now.settings.differingFrom(seen.settings),
                                            now.server.differingFrom(seen.server)),
                                    progress);
                });
    }

    private static <K extends Enum<K> & Setting> Stream<FormField> fields(
            Class<K> type, Settings<K> values, Desk desk) {
        return EnumSet.allOf(type).stream()
                .map(setting -> FormField.of(setting, desk.cluster(), desk.zone())
                        .startingAs(values.text(setting).orElse("")));
    }
}
