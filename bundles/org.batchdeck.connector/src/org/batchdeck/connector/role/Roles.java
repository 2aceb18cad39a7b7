package org.batchdeck.connector.role;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Keeps each cluster's {@link Roster} among its documents, and holds every change to it. */
@Component(service = Roles.class)
public final class Roles {
    private final Documents documents;

    @Activate
    public Roles(@Reference Documents documents) {
        this.documents = documents;
    }

    public Roster roster(Cluster cluster) {
        return Roster.of(notes(cluster, Roster.PERMISSIONS_KIND), notes(cluster, Roster.HOLDERS_KIND));
    }

    /** The role of whoever is connected; empty while no roles are in force. It may wait for the scheduler. */
    public Optional<Rank> own(Cluster cluster) {
        Roster roster = roster(cluster);
        return roster.isInForce() ? Optional.of(rankIn(roster, identity(cluster))) : Optional.empty();
    }

    /** @param rank null to take the names off the roster */
    public Action assigning(Cluster cluster, List<String> names, @Nullable Rank rank) {
        Map<String, Map<String, String>> wanted = new LinkedHashMap<>();
        names.forEach(name -> wanted.put(
                name.equals(Roster.OTHERS) ? name : CredentialKind.USER.checkedName(name),
                Map.of(Roster.ROLE, rank == null ? "" : rank.id())));
        return NoteAction.of(documents, cluster, Roster.HOLDERS_KIND, wanted);
    }

    public Action permitting(Cluster cluster, Map<Rank, Set<Permission>> permitted) {
        Map<String, Map<String, String>> wanted = new LinkedHashMap<>();
        permitted.forEach((rank, some) -> wanted.put(
                rank.id(),
                Map.of(
                        Roster.PERMISSIONS,
                        some.equals(rank.usual())
                                ? ""
                                : some.isEmpty()
                                        ? Roster.NONE
                                        : some.stream()
                                                .sorted()
                                                .map(Permission::id)
                                                .collect(Collectors.joining(",")))));
        return NoteAction.of(documents, cluster, Roster.PERMISSIONS_KIND, wanted);
    }

    /**
     * @param before as the actions were planned against
     * @throws Fault when the connected user's role does not permit them, or they would leave nobody to keep the roles
     */
    public void check(Cluster cluster, List<Action> actions, Snapshot before) {
        Roster roster = roster(cluster);
        if (roster.isInForce()) {
            Identity identity = identity(cluster);
            Rank rank = rankIn(roster, identity);
            for (Action action : actions) {
                for (Permission needed : action.permissions(identity.user(), before)) {
                    if (!roster.allows(rank, needed)
                            && !(needed == Permission.OWN_JOBS && roster.allows(rank, Permission.ALL_JOBS))) {
                        throw Fault.failed(Words.oneLine(identity.user()) + " has the role " + rank.id() + " on "
                                + cluster.name() + ", which lacks the permission " + needed.id() + ".");
                    }
                }
            }
        }
        if (!Roster.of(after(cluster, Roster.PERMISSIONS_KIND, actions), after(cluster, Roster.HOLDERS_KIND, actions))
                .hasKeeper()) {
            throw Fault.failed("Nobody could change the roles after this; first name an administrator.");
        }
    }

    /** With groups that cannot be told, a group's role might restrict this user, so the least trusted one that could apply does. */
    private static Rank rankIn(Roster roster, Identity identity) {
        Rank rank = roster.rankOf(identity.user(), identity.groups());
        return identity.groups() != null || roster.holders().containsKey(identity.user())
                ? rank
                : Stream.concat(
                                Stream.of(rank),
                                roster.holders().entrySet().stream()
                                        .filter(entry -> entry.getKey().startsWith("@"))
                                        .map(Map.Entry::getValue))
                        .max(Comparator.naturalOrder())
                        .orElseThrow();
    }

    /** The login that the scheduler sees. A cluster that has only history knows just the person at the keyboard. */
    private static Identity identity(Cluster cluster) {
        return cluster.driver().isEmpty()
                ? new Identity(System.getProperty("user.name"), null, null, null, null)
                : cluster.snapshot(Set.of(Part.IDENTITY)).get(Part.IDENTITY);
    }

    private Notes after(Cluster cluster, String kind, List<Action> actions) {
        Notes notes = notes(cluster, kind);
        for (Action action : actions) {
            if (action instanceof NoteAction note && note.change().kind().equals(kind)) {
                notes = notes.with(note.change().wanted());
            }
        }
        return notes;
    }

    private Notes notes(Cluster cluster, String kind) {
        return Notes.document(documents, cluster, kind).read();
    }
}
