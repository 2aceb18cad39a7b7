package org.batchdeck.organization.internal.role;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.role.Rank;
import org.batchdeck.connector.role.Roles;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code role} commands. */
public final class RoleCommands {
    private RoleCommands() {}

    /** Permissions as they are typed, joined by commas. */
    public static Set<Permission> permissionsIn(String typed) {
        return Words.items(typed).stream()
                .map(id -> Words.choose("permission", id, Permission.class))
                .collect(Collectors.toSet());
    }

    /** Null for none. */
    public static @Nullable Rank rankIn(String typed) {
        return typed.strip().equalsIgnoreCase("none") ? null : Words.choose("role", typed, Rank.class);
    }

    @Component(service = Command.class, property = Command.PATH + "=role assign")
    @CommandLine.Command(
            description = "Give users a role.",
            footer = "%nExample: batchdeck role assign help-desk u17 @support")
    public static final class Assign implements Command {
        private final Changes changes;
        private final Roles roles;

        @Parameters(
                index = "0",
                paramLabel = "ROLE",
                description = "administrator, operator, help-desk, trusted-user, viewer, or none to take it away.")
        private String role = "";

        @Parameters(
                index = "1..*",
                arity = "1..*",
                paramLabel = "NAME",
                description = "Logins, @groups, or '*' for everyone else.")
        private List<String> names = new ArrayList<>();

        @Activate
        public Assign(@Reference Changes changes, @Reference Roles roles) {
            this.changes = changes;
            this.roles = roles;
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            return ChangeFlow.run(invocation, changes, cluster, List.of(roles.assigning(cluster, names, rankIn(role))));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=role modify")
    @CommandLine.Command(
            description = "Change what a role permits; \"show permissions\" lists them.",
            footer = "%nExample: batchdeck role modify help-desk --allow reservations --deny submit")
    public static final class Modify implements Command {
        private final Changes changes;
        private final Roles roles;

        @Parameters(paramLabel = "ROLE", description = "administrator, operator, help-desk, trusted-user or viewer.")
        private String role = "";

        @Option(names = "--allow", paramLabel = "PERMISSIONS", description = "To add.")
        private String allowed = "";

        @Option(names = "--deny", paramLabel = "PERMISSIONS", description = "To take away.")
        private String denied = "";

        @Activate
        public Modify(@Reference Changes changes, @Reference Roles roles) {
            this.changes = changes;
            this.roles = roles;
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            Rank rank = Words.choose("role", role, Rank.class);
            Set<Permission> wanted =
                    new HashSet<>(roles.roster(cluster).permitted().getOrDefault(rank, Set.of()));
            wanted.addAll(permissionsIn(allowed));
            wanted.removeAll(permissionsIn(denied));
            return ChangeFlow.run(
                    invocation, changes, cluster, List.of(roles.permitting(cluster, Map.of(rank, wanted))));
        }
    }
}
