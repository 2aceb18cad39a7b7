package org.batchdeck.diagnostics.internal.notify;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.send.MailSetting;
import org.batchdeck.connector.setting.Settings;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;

/** The {@code notify} commands. */
public final class NotifyCommands {
    private NotifyCommands() {}

    @Component(service = Command.class, property = Command.PATH + "=notify set")
    @CommandLine.Command(
            description = "Say where serious alerts and their recoveries are sent. An empty value unsets.",
            footer = "%nExample: batchdeck notify set --mail ops@example.org")
    public static final class Edit implements Command {
        private final SettingOptions<NotifySetting> options = new SettingOptions<>();
        private final Notifier notifier;
        private final Changes changes;

        @Activate
        public Edit(@Reference Notifier notifier, @Reference Changes changes) {
            this.notifier = notifier;
            this.changes = changes;
        }

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(NotifySetting.values()));
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            return ChangeFlow.run(
                    invocation,
                    changes,
                    cluster,
                    notifier.setting(
                            cluster,
                            Settings.typed(options.typed(), ZonedDateTime.now(invocation.zone())),
                            new Settings<MailSetting>(Map.of())));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=notify test")
    @CommandLine.Command(description = "Send a test to where alerts go, from this machine.")
    public static final class Probe implements Command {
        private final Notifier notifier;

        @Activate
        public Probe(@Reference Notifier notifier) {
            this.notifier = notifier;
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            if (invocation.dryRun()) {
                invocation.say("Would send a test to where the alerts of " + cluster.name() + " go.");
                return DONE;
            }
            List<Notifier.Trial> trials = notifier.test(cluster, notifier.settings(cluster), notifier.server(cluster));
            invocation.print(Table.of(
                    List.<Field<Notifier.Trial>>of(
                            Field.of(
                                    "kind",
                                    "Kind",
                                    Unit.TEXT,
                                    trial -> trial.destination().id()),
                            Field.of("sent", "Sent", Unit.FLAG, Notifier.Trial::worked),
                            Field.of("remark", "Remark", Unit.TEXT, Notifier.Trial::sentence)),
                    trials));
            return trials.stream().allMatch(Notifier.Trial::worked) ? DONE : FAILED;
        }
    }
}
