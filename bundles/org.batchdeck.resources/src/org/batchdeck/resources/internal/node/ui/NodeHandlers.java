package org.batchdeck.resources.internal.node.ui;

import org.batchdeck.connector.edit.Editors;
import org.batchdeck.ui.Desk;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** The menu items about nodes. */
public final class NodeHandlers {
    private NodeHandlers() {}

    /** Resources &gt; New Node. */
    public static final class Create {
        @Execute
        public void execute(Shell shell, Desk desk, Editors editors) {
            new NodeDialogs(desk, editors).create(shell);
        }
    }

    /** Resources &gt; Act on Nodes. */
    public static final class ByHostList {
        @Execute
        public void execute(Shell shell, Desk desk, Editors editors) {
            new NodeDialogs(desk, editors).byHostList(shell);
        }
    }

    /** Resources &gt; Power Commands. */
    public static final class Power {
        @Execute
        public void execute(Shell shell, Desk desk, Editors editors) {
            new NodeDialogs(desk, editors).powerCommands(shell);
        }
    }
}
