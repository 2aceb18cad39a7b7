package org.batchdeck.connector.command;

import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Mode;
import org.jspecify.annotations.Nullable;

/** How every command that changes a cluster previews, asks, runs and reports. */
public final class ChangeFlow {
    private ChangeFlow() {}

    /** @return the exit status */
    public static int run(Invocation invocation, Changes changes, Cluster cluster, List<? extends Action> actions) {
        if (!invocation.dryRun()) {
            actions.stream()
                    .flatMap(action -> Changes.whyNot(cluster, action).stream())
                    .findFirst()
                    .ifPresent(why -> {
                        throw Fault.failed(why);
                    });
        }
        return finish(invocation, changes, changes.preview(cluster, actions));
    }

    /**
     * Takes a change of the audit log back.
     *
     * @param id null for the last
     */
    public static int undo(Invocation invocation, Changes changes, Cluster cluster, @Nullable String id) {
        Changes.locked(cluster).filter(why -> !invocation.dryRun()).ifPresent(why -> {
            throw Fault.failed(why);
        });
        return finish(invocation, changes, changes.previewUndo(cluster, id));
    }

    private static int finish(Invocation invocation, Changes changes, Preview preview) {
        Cluster cluster = preview.cluster();
        if (invocation.dryRun()) {
            preview.warnings().forEach(invocation::say);
            invocation.print(Table.of(
                    List.of(Field.<String>of("command", "Command", Unit.TEXT, line -> line)), preview.commands()));
            return Command.DONE;
        }
        boolean runs = !preview.commands().isEmpty();
        if (runs && !invocation.yes() && !invocation.interactive()) {
            throw Fault.badInput(
                    "Nothing has changed: with no terminal to ask on, a change needs --yes, and --dry-run shows its commands.");
        }
        if (runs) {
            preview.warnings().forEach(invocation::say);
        }
        if (runs && !invocation.yes() && cluster.profile().mode() == Mode.CONFIRM) {
            preview.commands().forEach(invocation::say);
            if (!invocation.confirm(preview.describe() + " on " + cluster.name() + "?")) {
                throw Fault.failed("Nothing has changed.");
            }
        }
        Outcome outcome = changes.apply(preview, true);
        invocation.print(outcome.table().noting(cluster.notices()));
        return outcome.succeeded() ? Command.DONE : Command.FAILED;
    }
}
