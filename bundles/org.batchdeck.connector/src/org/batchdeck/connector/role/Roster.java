package org.batchdeck.connector.role;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's roles: what each permits, and who has which.
 *
 * @param holders by a login, {@code @group}, or {@link #OTHERS}
 */
public record Roster(Map<Rank, Set<Permission>> permitted, Map<String, Rank> holders) {
    /** Stands for everyone who is not named. They are administrators until they are given a role. */
    public static final String OTHERS = "*";

    static final String PERMISSIONS_KIND = "role";
    static final String HOLDERS_KIND = "role-holder";
    static final String PERMISSIONS = "permissions";
    static final String ROLE = "role";
    /** An empty note would read as no note, and so as the usual permissions. */
    static final String NONE = "none";

    static Roster of(Notes permissions, Notes holders) {
        Map<Rank, Set<Permission>> permitted = new EnumMap<>(Rank.class);
        for (Rank rank : Rank.values()) {
            String edited = permissions.of(rank.id()).get(PERMISSIONS);
            permitted.put(
                    rank,
                    edited == null
                            ? rank.usual()
                            : Stream.of(Permission.values())
                                    .filter(one -> Words.items(edited).contains(one.id()))
                                    .collect(Collectors.toSet()));
        }
        Map<String, Rank> ranks = new TreeMap<>(NaturalOrder::compare);
        holders.byName()
                .forEach((name, notes) ->
                        ranks.put(name, Words.choose("role", notes.getOrDefault(ROLE, ""), Rank.class)));
        return new Roster(permitted, ranks);
    }

    /** A user's own role, else the most trusted of their groups', else that of the others. */
    public Rank rankOf(String user, @Nullable List<String> groups) {
        return Optional.ofNullable(holders.get(user))
                .or(() -> Stream.ofNullable(groups)
                        .flatMap(List::stream)
                        .flatMap(group -> Stream.ofNullable(holders.get("@" + group)))
                        .min(Comparator.naturalOrder()))
                .orElse(holders.getOrDefault(OTHERS, Rank.ADMINISTRATOR));
    }

    public boolean allows(Rank rank, Permission permission) {
        return permitted.getOrDefault(rank, Set.of()).contains(permission);
    }

    /** Whether anyone at all is kept from anything. */
    public boolean isInForce() {
        return !holders.isEmpty() || !Stream.of(Permission.values()).allMatch(one -> allows(Rank.ADMINISTRATOR, one));
    }

    /** Whether someone could still change the roles. */
    boolean hasKeeper() {
        return Stream.concat(holders.values().stream(), Stream.of(holders.getOrDefault(OTHERS, Rank.ADMINISTRATOR)))
                .anyMatch(rank -> allows(rank, Permission.ROLES));
    }
}
