package org.batchdeck.connector.slurm.internal.credentials;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.EditAction.Verb;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.slurm.internal.credentials.Reversible.Stage;
import org.batchdeck.connector.slurm.internal.credentials.Script.Phase;

/** Plans the edits of an account, with its own association, its users and its coordinators. */
record AccountEdits(Draft draft, Memberships memberships) {
    private static final String ACCOUNT = "account";

    /** @param creates an earlier action of the change may have made it, and then it is only modified */
    void edit(String name, Map<String, String> values, boolean creates) {
        Roster roster = draft.roster;
        boolean exists = roster.accounts.containsKey(name);
        if (!creates) {
            memberships.requireAccount(name);
        }
        Map<String, String> old = roster.account(name);
        String parent = values.getOrDefault(
                CredentialSetting.PARENT.id(), exists ? Fields.of(old, CredentialSetting.PARENT) : Accounting.ROOT);
        boolean moves = !parent.equals(Fields.of(old, CredentialSetting.PARENT));
        if (moves) {
            memberships.requireAccount(parent);
            Refusal.when(roster.lineage(parent).contains(name), "An account cannot be put below itself.");
        }
        Options options = Options.ofAssociation(draft, exists ? name : parent, old, values);
        List<String> members = Fields.names(values, CredentialSetting.MEMBERS);
        List<Association> held = roster.ofAccount(name);
        List<Association> leaving = creates || !values.containsKey(CredentialSetting.MEMBERS.id())
                ? List.of()
                : held.stream().filter(one -> !members.contains(one.user())).toList();
        memberships.requireRemovable(leaving);
        coordinate(name, parent, old, values);

        List<String> here = List.of(draft.here());
        List<String> texts = Options.texts(values);
        if (exists) {
            options.set(draft, Phase.SET, ACCOUNT, name, here, name);
            draft.script.modify(
                    Phase.CLEAR,
                    ACCOUNT,
                    name,
                    here,
                    moves ? List.of(Script.naming("Parent", parent)) : List.of(),
                    name);
        } else {
            draft.script.add(
                    Phase.ADD_ACCOUNT,
                    ACCOUNT,
                    Names.fresh(name),
                    options.after(
                            Stream.concat(Stream.of(draft.here(), Script.naming("Parent", parent)), texts.stream())
                                    .toList()),
                    name);
        }
        // Adding leaves the texts alone where another cluster has the account already.
        if (!texts.isEmpty() && (exists || draft.lookups.shared())) {
            draft.warnIfShared();
            draft.warnIfUnwritable(name, old);
            draft.script.modify(Phase.SET, ACCOUNT, name, here, texts, name);
        }
        roster.accounts.put(
                name, Roster.merged(Roster.merged(old, values), Map.of(CredentialSetting.PARENT.id(), parent)));
        Set<String> users = held.stream().map(Association::user).collect(Collectors.toSet());
        members.stream().filter(user -> !users.contains(user)).forEach(user -> memberships.join(user, name, name));
        leaving.forEach(one -> memberships.remove(one, name));
        if (!draft.script.touches(name) && leaving.isEmpty()) {
            // An earlier action does it all, but only what has a command is read back.
            draft.script.add(Phase.ADD_ACCOUNT, ACCOUNT, name, here, name);
        }
    }

    void delete(String name) {
        Refusal.when(name.equals(Accounting.ROOT), "Slurm needs the account root.");
        Roster roster = draft.roster;
        List<String> subtree = roster.subtree(name);
        List<Association> leaving = subtree.stream()
                .flatMap(account -> roster.ofAccount(account).stream())
                .toList();
        memberships.requireRemovable(leaving);
        draft.warnOfUsage(name);
        // Kept to one cluster, the command leaves the account's record behind.
        List<String> where = draft.lookups.shared() ? List.of(draft.here()) : List.of();
        draft.script.delete(Phase.REMOVE, ACCOUNT, name, where, name);
        for (String account : subtree) {
            Map<String, String> values = Reversible.writable(roster.account(account));
            draft.warnIfUnwritable(account, roster.account(account));
            values.remove(CredentialSetting.MEMBERS.id());
            if (values.remove(CredentialSetting.COORDINATORS.id()) instanceof String names) {
                draft.back(
                        name,
                        Stage.RECORDS,
                        Schemas.ACCOUNT,
                        Verb.CREATE,
                        account,
                        Map.of(CredentialSetting.COORDINATORS.id(), names));
            }
            draft.back(name, Stage.HOLDERS, Schemas.ACCOUNT, Verb.CREATE, account, values);
            draft.script.delete(Phase.REMOVE, ACCOUNT, account, where, name);
            if (!account.equals(name)) {
                draft.warnOf("The accounts below are deleted too", account);
            }
        }
        leaving.forEach(one -> memberships.remove(one, name));
        subtree.forEach(roster.accounts::remove);
    }

    private void coordinate(String name, String parent, Map<String, String> old, Map<String, String> values) {
        if (!values.containsKey(CredentialSetting.COORDINATORS.id())) {
            return;
        }
        List<String> before = Fields.names(old, CredentialSetting.COORDINATORS);
        List<String> wanted = Fields.names(values, CredentialSetting.COORDINATORS);
        List<String> added =
                wanted.stream().filter(user -> !before.contains(user)).toList();
        List<String> removed =
                before.stream().filter(user -> !wanted.contains(user)).toList();
        for (String user : added) {
            if (!draft.roster.users.containsKey(user)) {
                Names.freshUser(user, draft.lookups::keepsCase);
            }
            for (String above : draft.roster.lineage(parent)) {
                Refusal.when(
                        Fields.names(draft.roster.account(above), CredentialSetting.COORDINATORS)
                                .contains(user),
                        user + " coordinates it already, through account " + above + ".");
            }
        }
        draft.warnIfShared();
        if (!added.isEmpty()) {
            draft.script.add(Phase.COORDINATE, "coordinator", name, List.of(Script.naming("Names", added)), name);
        }
        if (!removed.isEmpty()) {
            draft.script.delete(Phase.COORDINATE, "coordinator", name, List.of(Script.naming("Names", removed)), name);
        }
    }
}
