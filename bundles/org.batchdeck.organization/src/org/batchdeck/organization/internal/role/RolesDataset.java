package org.batchdeck.organization.internal.role;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.role.Rank;
import org.batchdeck.connector.role.Roles;
import org.batchdeck.connector.role.Roster;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code roles}. */
@Component(service = Dataset.class)
public final class RolesDataset extends LiveDataset<RolesDataset.Row> {
    public static final String ID = "roles";

    private final Roles roles;

    /** @param level null where it is unknown, or the row is no user of the scheduler's */
    record Row(
            String holder,
            @Nullable Rank rank,
            boolean assigned,
            @Nullable String level,
            List<String> coordinated) {}

    @Activate
    public RolesDataset(@Reference Roles roles) {
        this.roles = roles;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Who has which role in Batchdeck, and which level in the scheduler. The holder * is everyone else.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.CREDENTIALS);
    }

    @Override
    protected List<Field<Row>> fields() {
        return List.of(
                Field.of("holder", "User or @group", Unit.TEXT, Row::holder),
                Field.of(
                        "role",
                        "Role",
                        Unit.TEXT,
                        row -> row.rank() == null ? null : row.rank().id()),
                Field.of("assigned", "Assigned", Unit.FLAG, Row::assigned),
                Field.of("level", "Scheduler's level", Unit.TEXT, Row::level),
                Field.of("coordinates", "Coordinator of", Unit.LIST, Row::coordinated));
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        Roster roster = roles.roster(oneCluster.onlyCluster());
        Map<String, String> levels = new HashMap<>();
        Map<String, List<String>> coordinated = new HashMap<>();
        for (Credential one : snapshot.find(Part.CREDENTIALS).orElse(List.of())) {
            if (one.kind().equals(Credential.USER)) {
                levels.put(one.name(), one.settings().getOrDefault(CredentialSetting.LEVEL.id(), "none"));
            }
            Words.items(one.settings().getOrDefault(CredentialSetting.COORDINATORS.id(), ""))
                    .forEach(user -> coordinated
                            .computeIfAbsent(user, key -> new ArrayList<>())
                            .add(one.name()));
        }
        Set<String> holders = new TreeSet<>(NaturalOrder::compare);
        holders.add(Roster.OTHERS);
        holders.addAll(roster.holders().keySet());
        holders.addAll(coordinated.keySet());
        levels.forEach((user, level) -> {
            if (!level.equals("none")) {
                holders.add(user);
            }
        });
        // A user's groups are not known here, so neither is a role that may come from one.
        boolean byGroup = holders.stream().anyMatch(name -> name.startsWith("@"));
        return holders.stream()
                .map(name -> {
                    boolean assigned = roster.holders().containsKey(name);
                    return new Row(
                            name,
                            assigned || !byGroup || name.equals(Roster.OTHERS) ? roster.rankOf(name, null) : null,
                            assigned,
                            levels.get(name),
                            coordinated.getOrDefault(name, List.of()));
                })
                .toList();
    }
}
