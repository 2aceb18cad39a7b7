package org.batchdeck.workbench.internal.ui;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.transport.Prompter;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Look;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Shell;

/** Asks in dialogs, one at a time. The thread that is logging in waits; the UI thread never does. */
record DialogPrompter(Shell window, Desk desk) implements Prompter {

    @Override
    public Optional<String> secret(String question) {
        return ask(parent -> {
            InputDialog dialog = new InputDialog(parent, "Log In", Look.literal(question), "", null) {
                @Override
                protected int getInputTextStyle() {
                    return super.getInputTextStyle() | SWT.PASSWORD;
                }
            };
            return dialog.open() == Window.OK ? Optional.of(dialog.getValue()) : Optional.empty();
        });
    }

    @Override
    public boolean trusts(String question) {
        return ask(parent -> {
                    // Enter must not trust a key.
                    MessageDialog dialog = new MessageDialog(
                            parent,
                            "Unknown Host Key",
                            null,
                            Look.literal(question),
                            MessageDialog.WARNING,
                            0,
                            "Cancel",
                            "Trust");
                    return Optional.of("trusted").filter(trusted -> dialog.open() == 1);
                })
                .isPresent();
    }

    private synchronized Optional<String> ask(Function<Shell, Optional<String>> dialog) {
        FutureTask<Optional<String>> answer = new FutureTask<>(() ->
                dialog.apply(Objects.requireNonNullElse(window.getDisplay().getActiveShell(), window)));
        desk.later(window, answer);
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw Fault.of(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}
