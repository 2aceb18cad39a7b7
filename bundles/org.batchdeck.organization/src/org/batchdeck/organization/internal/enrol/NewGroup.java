package org.batchdeck.organization.internal.enrol;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.access.Gate;
import org.batchdeck.organization.internal.budget.BudgetBook;
import org.batchdeck.organization.internal.budget.BudgetSetting;

/** An account with its users, share, QoS, queues and budget, as the actions of one change. */
public record NewGroup(Editors editors, Cluster cluster) {
    private static final Map<GroupSetting, CredentialSetting> OF_ACCOUNT = Map.of(
            GroupSetting.PARENT,
            CredentialSetting.PARENT,
            GroupSetting.SHARE,
            CredentialSetting.SHARE,
            GroupSetting.QOS,
            CredentialSetting.QOS_LIST);
    private static final Map<GroupSetting, BudgetSetting> OF_BUDGET = Map.of(
            GroupSetting.BUDGET,
            BudgetSetting.AMOUNT,
            GroupSetting.BUDGET_UNIT,
            BudgetSetting.UNIT,
            GroupSetting.BUDGET_PERIOD,
            BudgetSetting.PERIOD);

    /** @param remarks what the commands do not tell, as sentences */
    public record Steps(List<Action> actions, List<String> remarks) {}

    public Editing accounts() {
        return editors.of(cluster, CredentialKind.ACCOUNT, List.of());
    }

    /** Why the scheduler has no such thing. It waits for nothing. */
    public Optional<String> whyNot(GroupSetting setting) {
        return switch (setting) {
            case PARENT, SHARE, QOS -> lacks(accounts(), Objects.requireNonNull(OF_ACCOUNT.get(setting)));
            case USERS -> lacks(users(), CredentialSetting.ACCOUNT_LIST);
            case QUEUES -> lacks(queues(), QueueSetting.ACCOUNTS);
            case BUDGET, BUDGET_UNIT, BUDGET_PERIOD -> Optional.empty();
        };
    }

    /** The scheduler's own form of a setting, where that is narrower. */
    public Setting asHeld(GroupSetting setting) {
        return setting == GroupSetting.SHARE
                ? accounts().schema().setting(CredentialSetting.SHARE.id()).orElse(setting)
                : setting;
    }

    /**
     * Reads the present state.
     *
     * @throws Fault as bad input, when the name is taken or something that is named does not exist
     */
    public Steps plan(String typedName, Map<GroupSetting, String> typed, ZonedDateTime now) {
        Settings<GroupSetting> all = Settings.typed(typed, now);
        Settings<GroupSetting> given = all.only(all::has);
        given.values()
                .keySet()
                .forEach(setting -> whyNot(setting).ifPresent(why -> {
                    throw setting.refusal(why);
                }));
        Schema schema = accounts().schema();
        String name = schema.kind().checkedName(typedName);
        if (name.isEmpty()) {
            throw Fault.badInput("Name the " + schema.noun() + ".");
        }
        if (schema.refusals().get(EditAction.Verb.CREATE) instanceof String why) {
            throw Fault.failed(why);
        }
        Snapshot snapshot = cluster.fresh(Set.of(Part.CREDENTIALS, Part.QUEUES));
        Known known = Known.in(snapshot);
        // Some schedulers fold a name's case, and would then put the users into the account that is there.
        known.refs().stream()
                .filter(ref ->
                        ref.kind().equals(Credential.ACCOUNT) && ref.name().equalsIgnoreCase(name))
                .findFirst()
                .ifPresent(taken -> {
                    throw Fault.badInput("The " + schema.noun() + " " + taken.name() + " exists already.");
                });
        Map<String, String> values = new HashMap<>();
        OF_ACCOUNT.forEach((own, held) -> given.text(own).ifPresent(value -> {
            known.require(held, value);
            values.put(held.id(), value);
        }));
        Steps steps = new Steps(new ArrayList<>(), new ArrayList<>());
        widenedQueues(given, snapshot).ifPresent(list -> values.put(CredentialSetting.QUEUE_LIST.id(), list));
        steps.actions().addAll(accounts().actions(EditAction.Verb.CREATE, List.of(name), values, Map.of(), now));
        steps.actions().addAll(joining(name, given.list(GroupSetting.USERS), snapshot));
        given.list(GroupSetting.QUEUES)
                .forEach(queue -> admit(
                        name,
                        Words.choose(queues().schema().noun(), queue, snapshot.get(Part.QUEUES), Queue::name),
                        steps));
        Map<BudgetSetting, String> budget = new EnumMap<>(BudgetSetting.class);
        OF_BUDGET.forEach((own, its) -> given.text(own).ifPresent(value -> budget.put(its, value)));
        if (!budget.isEmpty()) {
            steps.actions().add(new BudgetBook(editors.documents(), cluster).granting(name, budget));
        }
        return steps;
    }

    private List<Action> joining(String account, List<String> logins, Snapshot snapshot) {
        List<String> unknown = logins.isEmpty() ? List.of() : cluster.session().unknownUsers(logins);
        if (!unknown.isEmpty()) {
            throw Fault.badInput("Cluster " + cluster.name() + " has no login " + Words.some(unknown) + ".");
        }
        Enrolment enrolment = new Enrolment(users(), snapshot);
        logins.forEach(login -> enrolment.want(
                login,
                enrolment.exists(login) ? Map.of() : Map.of(CredentialSetting.DEFAULT_ACCOUNT.id(), account),
                List.of(account)));
        return enrolment.actions();
    }

    /** A list of queues that it would inherit would keep it out of the named ones. */
    private Optional<String> widenedQueues(Settings<GroupSetting> given, Snapshot snapshot) {
        String id = CredentialSetting.QUEUE_LIST.id();
        return CredentialKind.ACCOUNT.entities(snapshot).stream()
                .filter(account ->
                        account.name().equals(given.text(GroupSetting.PARENT).orElse("")))
                .map(parent -> Words.items(parent.values()
                        .getOrDefault(
                                id, parent.inherited().get(id) instanceof Entity.Inherited from ? from.value() : "")))
                .filter(only -> !only.isEmpty() && !only.containsAll(given.list(GroupSetting.QUEUES)))
                .map(only -> String.join(",", only) + ","
                        + given.text(GroupSetting.QUEUES).orElse(""))
                .findFirst();
    }

    /** An empty list admits all, so only one that has names gets another. */
    private void admit(String account, Queue queue, Steps steps) {
        Schema schema = queues().schema();
        String allowed = queue.settings().getOrDefault(QueueSetting.ACCOUNTS.id(), "");
        String what = "The " + schema.noun() + " " + queue.name();
        if (Words.items(queue.settings().getOrDefault(QueueSetting.DENIED_ACCOUNTS.id(), ""))
                .contains(account)) {
            steps.remarks().add(what + " denies " + account + " by name, which is left as it is.");
        } else if (allowed.isEmpty()) {
            steps.remarks().add(what + " has no list of accounts to join, and is left as it is.");
        } else if (!Words.items(allowed).contains(account)) {
            steps.actions()
                    .add(new EditAction(
                            schema,
                            EditAction.Verb.MODIFY,
                            List.of(queue.name()),
                            Map.of(QueueSetting.ACCOUNTS.id(), allowed + "," + account),
                            Map.of(QueueSetting.ACCOUNTS.id(), allowed)));
        }
        List<String> others = Gate.besidesAccounts(queue.settings());
        if (!others.isEmpty()) {
            steps.remarks().add(what + " still admits " + String.join(", and ", others) + ".");
        }
    }

    private Editing users() {
        return editors.of(cluster, CredentialKind.USER, List.of());
    }

    private Editing queues() {
        return editors.of(cluster, Equipment.QUEUE, List.of());
    }

    private static Optional<String> lacks(Editing editing, Setting setting) {
        Schema schema = editing.schema();
        return schema.setting(setting.id()).isPresent()
                ? Optional.empty()
                : Optional.of(schema.lacking().getOrDefault(setting, "This scheduler has no such setting."));
    }
}
