package org.batchdeck.connector.slurm.internal.credentials;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.text.Words;

/** Plans the creation or modification of a user. */
record UserEdits(Draft draft, Memberships memberships) {
    /** @param creates an earlier action of the change may have made the user's associations, which then stay */
    void edit(String user, Map<String, String> values, boolean creates) {
        Roster roster = draft.roster;
        List<Association> held = roster.ofUser(user);
        Set<String> before = held.stream().map(Association::account).collect(Collectors.toSet());
        String usual = Fields.of(values, CredentialSetting.DEFAULT_ACCOUNT);
        boolean lists = values.containsKey(CredentialSetting.ACCOUNT_LIST.id());
        Set<String> accounts = new LinkedHashSet<>(
                lists ? Fields.names(values, CredentialSetting.ACCOUNT_LIST) : creates ? Words.items(usual) : before);
        if (creates) {
            accounts.addAll(before);
        }
        Refusal.when((creates || lists) && accounts.isEmpty(), "A Slurm user needs at least one account.");
        accounts.forEach(memberships::requireAccount);
        Refusal.when(
                values.containsKey(CredentialSetting.DEFAULT_ACCOUNT.id()) && !accounts.contains(usual),
                "The default account must be one of the user's accounts.");
        Refusal.when(
                user.equals(Accounting.ROOT) && values.containsKey(Fields.LEVEL.id()),
                "To Slurm, root is always an administrator.");
        List<Association> leaving =
                held.stream().filter(one -> !accounts.contains(one.account())).toList();
        memberships.requireRemovable(leaving);

        boolean isNew = !roster.users.containsKey(user);
        accounts.stream()
                .filter(account -> !before.contains(account))
                .forEach(account -> memberships.join(user, account, user));
        leaving.forEach(one -> memberships.remove(one, user));
        if (!usual.isEmpty() && !(isNew && accounts.size() == 1)) {
            memberships.setDefault(user, usual, user);
        } else if (isNew && accounts.size() > 1) {
            memberships.setDefault(user, accounts.iterator().next(), user);
        }
        if (values.get(Fields.LEVEL.id()) instanceof String level) {
            draft.warnIfShared();
            draft.script.modify(
                    Script.Phase.SET,
                    "user",
                    user,
                    List.of(),
                    List.of("AdminLevel="
                            + switch (level) {
                                case "operator" -> "Operator";
                                case "administrator" -> "Admin";
                                default -> "None";
                            }),
                    user);
        }
        if (!draft.script.touches(user) && leaving.isEmpty() && !held.isEmpty()) {
            // An earlier action does it all, but only what has a command is read back.
            memberships.setDefault(
                    user,
                    roster.user(user)
                            .getOrDefault(
                                    CredentialSetting.DEFAULT_ACCOUNT.id(),
                                    held.getFirst().account()),
                    user);
        }
        roster.users.put(user, Roster.merged(roster.user(user), values));
    }
}
