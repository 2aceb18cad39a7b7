package org.batchdeck.connector.command;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
        if (invocation.patchFile().equals(Optional.of(Path.of("-")))) {
            if (!invocation.dryRun()) {
                throw Fault.badInput("--patch - needs --dry-run, since the results go to standard output too.");
            }
            preview.warnings().forEach(invocation::say);
            invocation.print(preview.patch().text());
            return Command.DONE;
        }
        if (invocation.dryRun()) {
            preview.warnings().forEach(invocation::say);
            offerPatch(invocation, preview);
            invocation.print(Table.of(
                    List.of(Field.<String>of("command", "Command", Unit.TEXT, line -> line)), preview.commands()));
            return Command.DONE;
        }
        changes.checkRole(preview);
        boolean runs = !preview.commands().isEmpty();
        if (runs && !invocation.yes() && !invocation.interactive()) {
            throw Fault.badInput(
                    "Nothing has changed: with no terminal to ask on, a change needs --yes, and --dry-run shows its commands.");
        }
        if (runs) {
            preview.warnings().forEach(invocation::say);
        }
        offerPatch(invocation, preview);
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

    private static void offerPatch(Invocation invocation, Preview preview) {
        preview.patchLines().forEach(invocation::say);
        invocation.patchFile().ifPresent(file -> {
            if (preview.patch().isEmpty()) {
                invocation.say("This change has no patch, so " + file + " was not written.");
                return;
            }
            preview.patch().save(file);
            invocation.say("The patch is in " + file + ".");
        });
    }
}
