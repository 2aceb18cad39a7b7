package org.batchdeck.organization.internal.role.ui;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.role.Roles;
import org.batchdeck.organization.internal.role.PermissionsDataset;
import org.batchdeck.organization.internal.role.RolesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What the tables of roles and of permissions offer. */
public final class RoleActions {
    private RoleActions() {}

    abstract static class Offering implements RowActions {
        private final Editors editors;
        private final Roles roles;

        Offering(Editors editors, Roles roles) {
            this.editors = editors;
            this.roles = roles;
        }

        RoleDialogs dialogs(Desk desk) {
            return new RoleDialogs(desk, editors, roles, desk.cluster());
        }
    }

    @Component(service = RowActions.class)
    public static final class OnRoles extends Offering {
        @Activate
        public OnRoles(@Reference Editors editors, @Reference Roles roles) {
            super(editors, roles);
        }

        @Override
        public String dataset() {
            return RolesDataset.ID;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            List<String> names = IntStream.range(0, rows.size())
                    .mapToObj(row -> String.valueOf(rows.value(row, "holder")))
                    .toList();
            return offers(dialogs(desk), names);
        }

        private static List<Offer> offers(RoleDialogs dialogs, List<String> names) {
            return List.of(
                    dialogs.assigning(names),
                    dialogs.setting(
                            "Set Scheduler's Level",
                            CredentialKind.USER,
                            CredentialSetting.LEVEL,
                            names.stream()
                                    .filter(name -> !name.matches("[*@].*"))
                                    .toList()));
        }

        @Override
        public List<Offer> general(Desk desk) {
            return Stream.concat(
                            offers(dialogs(desk), List.of()).stream(),
                            Stream.of(dialogs(desk)
                                    .setting(
                                            "Set Coordinators",
                                            CredentialKind.ACCOUNT,
                                            CredentialSetting.COORDINATORS,
                                            List.of())))
                    .toList();
        }
    }

    @Component(service = RowActions.class)
    public static final class OnPermissions extends Offering {
        @Activate
        public OnPermissions(@Reference Editors editors, @Reference Roles roles) {
            super(editors, roles);
        }

        @Override
        public String dataset() {
            return PermissionsDataset.ID;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            return general(desk);
        }

        @Override
        public List<Offer> general(Desk desk) {
            return List.of(dialogs(desk).editing());
        }
    }
}
