package org.batchdeck.organization.internal.charge;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.document.Documents;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code rate} commands. */
public final class RateCommands {
    private RateCommands() {}
    /** A change of the tariff. */
    abstract static class Edit implements Command {
        private final Changes changes;
        private final Documents documents;

        Edit(Changes changes, Documents documents) {
            this.changes = changes;
            this.documents = documents;
        }

        abstract TariffAction action(TariffEdits edits);

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            return ChangeFlow.run(invocation, changes, cluster, List.of(action(TariffEdits.of(documents, cluster))));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=rate set")
    @CommandLine.Command(
            description =
                    "Add a rate, or change the one with the same first day, QoS, queue and node type. An empty value removes a price.",
            footer = "%nExample: batchdeck rate set --from 2026-03-01 --queue gpu --core-hour 0.01 --gpu-hour 0.9")
    public static final class SetRate extends Edit {
        private final SettingOptions<RateSetting> options = new SettingOptions<>();

        @Activate
        public SetRate(@Reference Changes changes, @Reference Documents documents) {
            super(changes, documents);
        }

        @CommandLine.Spec
        void spec(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(RateSetting.values()));
        }

        @Override
        TariffAction action(TariffEdits edits) {
            return edits.set(options.typed());
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=rate delete")
    @CommandLine.Command(
            description = "Remove rates or rules. To end a rate and keep its past, set its --until instead.",
            footer = "%nExample: batchdeck rate delete 2026-03-01/queue=gpu")
    public static final class Delete extends Edit {
        @Parameters(
                paramLabel = "ID",
                arity = "1..*",
                description = "As \"show rates\" or \"show charging-rules\" lists it.")
        private List<String> ids = new ArrayList<>();

        @Activate
        public Delete(@Reference Changes changes, @Reference Documents documents) {
            super(changes, documents);
        }

        @Override
        TariffAction action(TariffEdits edits) {
            return edits.delete(ids);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=rate rules")
    @CommandLine.Command(
            description = "Say how usage is charged from some day on. What is not given stays as it is on that day.",
            footer = "%nExample: batchdeck rate rules --from 2026-03-01 --basis billing-units --jobs successful")
    public static final class SetRules extends Edit {
        private final SettingOptions<RuleSetting> options = new SettingOptions<>();

        @Activate
        public SetRules(@Reference Changes changes, @Reference Documents documents) {
            super(changes, documents);
        }

        @CommandLine.Spec
        void spec(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(RuleSetting.values()));
        }

        @Override
        TariffAction action(TariffEdits edits) {
            return edits.rules(options.typed());
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=rate currency")
    @CommandLine.Command(
            description =
                    "Set the currency, and the time zone of days and months. Neither can change once a month is closed.",
            footer = "%nExample: batchdeck rate currency EUR --months-in Europe/Berlin")
    public static final class SetCurrency extends Edit {
        @Parameters(
                paramLabel = "CURRENCY",
                arity = "0..1",
                description = "A code such as EUR, or a word such as credits.")
        private String currency = "";

        @Option(names = "--months-in", paramLabel = "ZONE", description = "Such as UTC or Europe/Berlin.")
        private String zone = "";

        @Activate
        public SetCurrency(@Reference Changes changes, @Reference Documents documents) {
            super(changes, documents);
        }

        @Override
        TariffAction action(TariffEdits edits) {
            if (currency.isBlank() && zone.isBlank()) {
                throw Fault.badInput("Give a currency, or a time zone with --months-in.");
            }
            return edits.currency(currency, zone);
        }
    }
}
