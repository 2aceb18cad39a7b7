package org.batchdeck.organization.internal.enrol.ui;

import java.util.List;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.organization.internal.credential.CredentialsDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** New Group and Import Users, above the credentials and in the area's menu. */
@Component(service = RowActions.class)
public final class EnrolOffers implements RowActions {
    private final Editors editors;

    @Activate
    public EnrolOffers(@Reference Editors editors) {
        this.editors = editors;
    }

    @Override
    public String dataset() {
        return CredentialsDataset.ID;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        return List.of();
    }

    @Override
    public List<Offer> general(Desk desk) {
        return new EnrolDialogs(desk, editors, desk.cluster()).offers();
    }

    /** Organization &gt; New Group. */
    public static final class Group {
        @Execute
        public void execute(Shell shell, Desk desk, Editors editors) {
            new EnrolDialogs(desk, editors, desk.cluster()).newGroup(shell);
        }
    }

    /** Organization &gt; Import Users. */
    public static final class Users {
        @Execute
        public void execute(Shell shell, Desk desk, Editors editors) {
            new EnrolDialogs(desk, editors, desk.cluster()).importUsers(shell);
        }
    }
}
