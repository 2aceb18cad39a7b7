package org.batchdeck.connector.slurm.internal.credentials;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.edit.EditAction.Verb;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.slurm.internal.credentials.Reversible.Stage;
import org.batchdeck.connector.slurm.internal.credentials.Script.Phase;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Makes, changes and removes users' associations, whichever kind of edit asks for it. */
final class Memberships {
    private final Draft draft;
    private final Roster roster;
    /** By user. What becomes of each is known only when all items are planned. */
    private final Map<String, List<Gone>> gone = new LinkedHashMap<>();

    /** @param association null for a user who has none */
    private record Gone(@Nullable Association association, String item) {}

    Memberships(Draft draft) {
        this.draft = draft;
        roster = draft.roster;
    }

    void edit(String name, Map<String, String> values, String item) {
        Association one = roster.named(name);
        Map<String, String> old = roster.associations.getOrDefault(one, Map.of());
        requireAccount(one.account());
        Options options = Options.ofAssociation(draft, one.account(), old, values);
        if (roster.associations.containsKey(one) && !options.rest().isEmpty()) {
            options.set(draft, Phase.SET, "user", one.user(), where(one), item);
        } else {
            add(one, options.rest(), item);
        }
        roster.add(one, Roster.merged(old, values));
    }

    void requireAccount(String name) {
        Refusal.when(!roster.accounts.containsKey(name), "There is no account " + Words.oneLine(name) + ".");
    }

    /** A plain association, which undoing takes away again. */
    void join(String user, String account, String item) {
        Association one = new Association(user, account, "");
        add(one, List.of(), item);
        roster.add(one, Map.of());
        draft.back(item, Stage.ADDED, Schemas.ASSOCIATION, Verb.DELETE, one.name(), Map.of());
    }

    /** Slurm would refuse, but only after the commands before it have run. */
    void requireRemovable(List<Association> leaving) {
        Refusal.when(
                leaving.contains(new Association(Accounting.ROOT, Accounting.ROOT, "")),
                "Slurm needs root in the account root.");
        List<String> jobs = leaving.stream()
                .flatMap(one -> draft.lookups.jobsOf(one).stream().filter(job -> runsUnder(job, one)))
                .map(Job::id)
                .distinct()
                .toList();
        Refusal.when(
                !jobs.isEmpty(),
                "What would be deleted has " + Words.count(jobs.size(), "job")
                        + ", which must end or be cancelled first: " + Words.some(jobs) + ".");
    }

    void remove(Association one, String item) {
        gone.computeIfAbsent(one.user(), key -> new ArrayList<>()).add(new Gone(one, item));
        if (roster.associations.remove(one) instanceof Map<String, String> settings) {
            draft.warnOfUsage(one.account());
            draft.back(item, Stage.ASSOCIATIONS, Schemas.ASSOCIATION, Verb.CREATE, one.name(), settings);
        }
    }

    void delete(String item) {
        Association one = roster.named(item);
        requireRemovable(List.of(one));
        remove(one, item);
    }

    void removeUser(String user) {
        List<Association> all = roster.ofUser(user);
        requireRemovable(all);
        if (all.isEmpty() && roster.users.containsKey(user)) {
            throw new Refusal("This user has no association here, only a level, which can be set to none.");
        }
        all.forEach(one -> remove(one, user));
        gone.computeIfAbsent(user, key -> new ArrayList<>()).add(new Gone(null, user));
    }

    /** Slurm leaves a user with no default account, or refuses, unless that is moved first. */
    void settle(boolean usersAreMeant) {
        gone.forEach((user, removed) -> {
            List<String> left = roster.ofUser(user).stream()
                    .map(Association::account)
                    .distinct()
                    .sorted()
                    .toList();
            if (left.isEmpty()) {
                if (!usersAreMeant) {
                    draft.warnOf("Left with no account, these users are deleted too", user);
                }
                vanish(user, removed);
                return;
            }
            String item = removed.getFirst().item();
            String usual = Fields.of(roster.user(user), CredentialSetting.DEFAULT_ACCOUNT);
            if (!left.contains(usual)) {
                draft.warnOf("These users get another default account", user + " (" + left.getFirst() + ")");
                setDefault(user, left.getFirst(), item);
                if (!usual.isEmpty()) {
                    draft.back(
                            item,
                            Stage.USERS,
                            Schemas.USER,
                            Verb.MODIFY,
                            user,
                            Map.of(CredentialSetting.DEFAULT_ACCOUNT.id(), usual));
                }
            }
            for (Gone one : removed) {
                // Those of a deleted account go with it.
                if (one.association() instanceof Association it
                        && (roster.accounts.containsKey(it.account()) || !draft.script.touches(one.item()))) {
                    draft.script.delete(Phase.REMOVE_ASSOCIATION, "user", user, where(it), one.item());
                }
            }
        });
    }

    void setDefault(String user, String account, String item) {
        draft.script.modify(
                Phase.SET,
                "user",
                user,
                List.of(draft.here()),
                List.of(Script.naming("DefaultAccount", account)),
                item);
        roster.users.put(
                user, Roster.merged(roster.user(user), Map.of(CredentialSetting.DEFAULT_ACCOUNT.id(), account)));
    }

    private void vanish(String user, List<Gone> removed) {
        boolean shared = draft.lookups.shared();
        removed.forEach(one -> draft.script.delete(
                Phase.REMOVE_USER, "user", user, shared ? List.of(draft.here()) : List.of(), one.item()));
        String item = removed.getFirst().item();
        Map<String, String> settings = roster.users.remove(user);
        if (settings == null) {
            return;
        }
        if (shared) {
            draft.warn("A user who is on another cluster of this database keeps their level and stays a coordinator.");
        }
        draft.back(item, Stage.USERS, Schemas.USER, Verb.CREATE, user, settings);
        roster.accounts.forEach((account, values) -> {
            if (values.get(CredentialSetting.COORDINATORS.id()) instanceof String names
                    && Words.items(names).contains(user)) {
                draft.warnOf("These accounts lose a coordinator", account);
                draft.back(
                        item,
                        Stage.RECORDS,
                        Schemas.ACCOUNT,
                        Verb.MODIFY,
                        account,
                        Map.of(CredentialSetting.COORDINATORS.id(), names));
            }
        });
    }

    private void add(Association one, List<String> options, String item) {
        if (!roster.users.containsKey(one.user())) {
            Names.freshUser(one.user(), draft.lookups::keepsCase);
        }
        List<String> all = new ArrayList<>(List.of(Script.naming("Account", one.account()), draft.here()));
        if (!one.partition().isEmpty()) {
            all.add(Script.naming("Partition", Names.fresh(one.partition())));
        }
        all.addAll(options);
        draft.script.add(Phase.ADD_USER, "user", one.user(), all, item);
    }

    /** Without a partition, even an empty one, a command takes in the user's associations for all partitions. */
    private List<String> where(Association one) {
        return List.of(
                Script.naming("Account", one.account()),
                draft.here(),
                one.partition().isEmpty() ? "Partition=\"\"" : Script.naming("Partition", one.partition()));
    }

    private boolean runsUnder(Job job, Association one) {
        return Words.items(Objects.requireNonNullElse(job.credentials().queue(), "")
                        .toLowerCase(Locale.ROOT))
                .stream()
                .anyMatch(queue -> one.partition().isEmpty()
                        ? !roster.associations.containsKey(new Association(one.user(), one.account(), queue))
                        : one.partition().equals(queue));
    }
}
