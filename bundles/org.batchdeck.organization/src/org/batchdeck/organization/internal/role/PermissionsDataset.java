package org.batchdeck.organization.internal.role;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.role.Rank;
import org.batchdeck.connector.role.Roles;
import org.batchdeck.connector.role.Roster;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code permissions}. */
@Component
public final class PermissionsDataset implements Dataset {
    public static final String ID = "permissions";

    private final Roles roles;

    @Activate
    public PermissionsDataset(@Reference Roles roles) {
        this.roles = roles;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "What each role permits.";
    }

    @Override
    public Table read(Request request) {
        Roster roster = roles.roster(request.onlyCluster());
        List<Field<Permission>> fields =
                new ArrayList<>(List.of(Field.of("permission", "Permission", Unit.TEXT, Permission::id)));
        Stream.of(Rank.values())
                .forEach(rank -> fields.add(
                        Field.of(rank.id(), rank.label(), Unit.FLAG, permission -> roster.allows(rank, permission))));
        fields.add(Field.of("meaning", "Lets them", Unit.TEXT, Permission::sentence));
        return Table.of(fields, List.of(Permission.values()));
    }
}
