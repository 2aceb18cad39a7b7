package org.batchdeck.organization.internal.charge.statement;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code statement} commands. */
public final class StatementCommands {
    private StatementCommands() {}
    /** A change of the books. */
    abstract static class Edit implements Command {
        private final Changes changes;
        private final Statements statements;

        Edit(Changes changes, Statements statements) {
            this.changes = changes;
            this.statements = statements;
        }

        abstract KeptAction action(Statements books, Cluster cluster);

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            return ChangeFlow.run(invocation, changes, cluster, List.of(action(statements, cluster)));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=statement close")
    @CommandLine.Command(
            description = "Freeze a month's statements for good.",
            footer = "%nExample: batchdeck statement close last-month")
    public static final class Close extends Edit {
        @Parameters(paramLabel = "MONTH", description = "Such as 2026-03 or last-month.")
        private String month = "";

        @Option(
                names = "--reason",
                paramLabel = "TEXT",
                description = "Why days without records are no gap. It stays on the statements.")
        private String reason = "";

        @Activate
        public Close(@Reference Changes changes, @Reference Statements statements) {
            super(changes, statements);
        }

        @Override
        KeptAction action(Statements books, Cluster cluster) {
            return books.closing(cluster, month, reason);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=statement adjust")
    @CommandLine.Command(
            description = "Add a charge or a credit to an account's statement.",
            footer = "%nExample: batchdeck statement adjust chem --amount=-120.50 --note 'Refund for the outage'")
    public static final class Adjust extends Edit {
        @Parameters(paramLabel = "ACCOUNT")
        private String account = "";

        @Option(names = "--amount", required = true, paramLabel = "MONEY", description = "Negative for a credit.")
        private String amount = "";

        @Option(
                names = "--note",
                required = true,
                paramLabel = "TEXT",
                description = "Why; it stands on the statement.")
        private String note = "";

        @Option(
                names = "--month",
                paramLabel = "MONTH",
                description = "An open one. By default the one after the last that is closed, or else this month.")
        private String month = "";

        @Activate
        public Adjust(@Reference Changes changes, @Reference Statements statements) {
            super(changes, statements);
        }

        @Override
        KeptAction action(Statements books, Cluster cluster) {
            return books.adjusting(cluster, month, account, amount, note);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=statement export")
    @CommandLine.Command(
            description = "Write a month's statements as CSV, for finance.",
            footer = "%nExample: batchdeck statement export last-month --output charges.csv")
    public static final class Export implements Command {
        private final Statements statements;

        @Parameters(paramLabel = "MONTH", description = "Such as 2026-03 or last-month.")
        private String month = "";

        @Option(names = "--account", paramLabel = "NAME", description = "Only this account.")
        private String account = "";

        @Option(names = "--totals", description = "A row for each account, in place of its lines.")
        private boolean totals;

        @Option(names = "--output", paramLabel = "FILE", description = "By default, standard output.")
        private @Nullable Path output;

        @Activate
        public Export(@Reference Statements statements) {
            this.statements = statements;
        }

        @Override
        public int run(Invocation invocation) {
            Statements.Found found = statements.find(
                    Request.of(invocation.cluster(), invocation.zone()), Months.checked(month), account.strip());
            Table table = StatementDatasets.forFinance(found, totals);
            table.notices().forEach(notice -> invocation.say(notice.sentence()));

            String csv = TableFormat.CSV.text(table, invocation.zone());
            if (output == null) {
                invocation.print(csv);
            } else if (!invocation.dryRun()) {
                WholeFile.write(output, out -> out.write(csv.getBytes(StandardCharsets.UTF_8)));
                invocation.say("Wrote " + Words.count(table.size(), "row") + " to " + output + ".");
            }
            return DONE;
        }
    }
}
