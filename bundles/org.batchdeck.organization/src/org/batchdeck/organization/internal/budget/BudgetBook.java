package org.batchdeck.organization.internal.budget;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.limit.Lineage;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.Tariff;

/** One cluster's budgets, and the actions that change them. Any method may wait. */
public record BudgetBook(Documents documents, Cluster cluster) {
    private static final String KIND = "budget";
    private static final List<String> HOLDERS =
            List.of(Credential.ACCOUNT, Credential.USER, Credential.GROUP, Credential.QUEUE, Credential.QOS);

    /** By name, and then the credentials' credits. */
    public List<Budget> all() {
        List<Budget> all = new ArrayList<>(kept());
        for (String kind : HOLDERS) {
            new TreeMap<>(Notes.document(documents, cluster, kind).read().byName()).forEach((name, notes) -> {
                if (notes.get(CredentialSetting.CREDITS.id()) instanceof String amount) {
                    all.add(Budget.ofCredits(new Ref(kind, name), amount));
                }
            });
        }
        return all;
    }

    /** @throws Fault when there is none */
    public Budget get(String name) {
        return all().stream()
                .filter(budget -> budget.name().equals(name))
                .findFirst()
                .orElseThrow(() -> missing(name));
    }

    /** As undoing its creation does. */
    static boolean deletes(Action action, String budget) {
        return action instanceof NoteAction notes
                && notes.change().kind().equals(KIND)
                && ""
                        .equals(notes.change()
                                .wanted()
                                .getOrDefault(budget, Map.of())
                                .get(BudgetSetting.ACCOUNT.id()));
    }

    static Fault missing(String name) {
        return Fault.failed("There is no budget " + Words.oneLine(name) + "; \"batchdeck show budgets\" lists them.");
    }

    /**
     * A new budget for an account that an earlier action of the same change may create.
     *
     * @param typed at least the amount
     * @throws Fault as bad input
     */
    public Action granting(String account, Map<BudgetSetting, String> typed) {
        Map<BudgetSetting, String> all = new HashMap<>(typed);
        all.put(BudgetSetting.ACCOUNT, account);
        return creating("", all, false);
    }

    /** @param name empty for the account's, with the first day if that is taken */
    public Action creating(String name, Map<BudgetSetting, String> typed) {
        return creating(name, typed, true);
    }

    /** @param seen as the person saw it, who is told of a change since */
    public Action modifying(Budget seen, Map<BudgetSetting, String> typed) {
        if (typed.isEmpty()) {
            throw Fault.badInput("Name something to change.");
        }
        Settings<BudgetSetting> given = Settings.typed(typed, now());
        if (seen.isCredits()) {
            if (!typed.keySet().equals(Set.of(BudgetSetting.AMOUNT))) {
                throw Fault.badInput("Credits have only an amount; create a budget for anything more.");
            }
            return crediting(
                    "budget modify", seen, given.text(BudgetSetting.AMOUNT).orElse(""));
        }
        Settings<BudgetSetting> base = seen.settings()
                .only(setting -> setting != BudgetSetting.DAYS
                        || Budget.of("", seen.settings().with(given)).rhythm() == Budget.Rhythm.ROLLING);
        Budget budget = Budget.checked(seen.name(), base.with(given), now().toLocalDate());
        requireFitting(
                budget,
                !budget.holder().equals(seen.holder()),
                !budget.fallback().equals(seen.fallback()));
        return change(
                "modify", "Change budget " + seen.name() + " to " + budget.words(tariff().currency()), seen, budget);
    }

    public Action deleting(Budget seen) {
        return seen.isCredits()
                ? crediting("budget delete", seen, "")
                : change(
                        "delete",
                        "Delete budget " + seen.name() + ": " + seen.words(tariff().currency()),
                        seen,
                        blank(seen.name()));
    }

    /** A cluster that is only imported history has budgets too. */
    Snapshot snapshot(Set<Part<?>> parts) {
        return cluster.driver().isEmpty() ? Snapshot.EMPTY : cluster.snapshot(parts);
    }

    Tariff tariff() {
        return Tariff.document(documents, cluster).read();
    }

    /**
     * None where the scheduler has no accounts.
     *
     * @throws Fault when they cannot be read, since sub-accounts would then be missed
     */
    List<Credential> credentials() {
        Snapshot snapshot = snapshot(Set.of(Part.CREDENTIALS));
        if (cluster.machine().isPresent() && !cluster.upstream().follows()) {
            FormerAccounts.remember(documents, cluster, snapshot);
        }
        return Schema.of(cluster, Credential.ACCOUNT).isPresent()
                ? snapshot.get(Part.CREDENTIALS)
                : snapshot.find(Part.CREDENTIALS).orElse(List.of());
    }

    /** @throws Fault as {@link #credentials} does */
    Lineage lineage() {
        return FormerAccounts.lineage(documents, cluster, credentials());
    }

    private Action creating(String name, Map<BudgetSetting, String> typed, boolean exists) {
        Budget unnamed = Budget.checked("", Settings.typed(typed, now()), now().toLocalDate());
        Set<String> taken = document().read().byName().keySet();
        String account = unnamed.holder().name();
        Budget budget = Budget.of(
                !name.isEmpty()
                        ? CredentialKind.ACCOUNT.checkedName(name)
                        : taken.contains(account)
                                ? account + "-" + unnamed.life().from()
                                : account,
                unnamed.settings());
        if (taken.contains(budget.name())) {
            throw Fault.badInput("There is a budget " + budget.name() + " already.");
        }
        requireFitting(budget, exists, true);
        return change(
                "create",
                "Create budget " + budget.name() + ": " + budget.words(tariff().currency()),
                blank(budget.name()),
                budget);
    }

    private void requireFitting(Budget budget, boolean checksAccount, boolean checksFallback) {
        List<Budget> others = kept().stream()
                .filter(other -> !other.name().equals(budget.name()))
                .toList();
        for (Budget other : others) {
            if (other.holder().equals(budget.holder()) && other.life().meets(budget.life())) {
                throw Fault.badInput("It overlaps budget " + other.name() + " (" + other.words(tariff().currency())
                        + "); end one where the other starts.");
            }
        }
        List<Credential> credentials = credentials();
        Set<String> accounts = credentials.stream()
                .filter(one -> one.kind().equals(Credential.ACCOUNT))
                .map(Credential::name)
                .collect(Collectors.toSet());
        Map.of(BudgetSetting.ACCOUNT, checksAccount, BudgetSetting.FALLBACK, checksFallback)
                .forEach((setting, checks) -> budget.settings()
                        .text(setting)
                        .filter(name -> checks && !accounts.isEmpty() && !accounts.contains(name))
                        .ifPresent(name -> {
                            throw setting.refusal("The scheduler has no account " + name + ".");
                        }));
        Fallbacks.requireNoCircle(budget, others, new Lineage(credentials));
    }

    private Action change(String verb, String words, Budget seen, Budget wanted) {
        List<String> cautions = new ArrayList<>();
        if (seen.fallback().isPresent() || wanted.fallback().isPresent()) {
            cautions.add(
                    "What the fallback account pays is worked out anew for every open month. Closed months stay as they are.");
        }
        Snapshot limits = snapshot(Set.of(Part.LIMITS));
        if (limits.find(Part.LIMITS).isPresent()
                && CapAction.leftTo(seen.holder().name(), limits) != null) {
            cautions.add("The scheduler's cap on " + seen.holder().words()
                    + " stays as it is until it is pushed again or lifted.");
        }
        return new BudgetNote(
                KIND + " " + verb,
                words,
                cautions,
                new NoteAction(document(), new NoteAction.Change(KIND, notesOf(seen), notesOf(wanted))));
    }

    private Action crediting(String kind, Budget seen, String amount) {
        Ref holder = seen.holder();
        Function<String, Map<String, Map<String, String>>> note =
                value -> Map.of(holder.name(), Map.of(CredentialSetting.CREDITS.id(), value));
        NoteAction notes = new NoteAction(
                Notes.document(documents, cluster, holder.kind()),
                new NoteAction.Change(
                        holder.kind(),
                        note.apply(seen.settings().text(BudgetSetting.AMOUNT).orElse("")),
                        note.apply(amount)));
        return new BudgetNote(kind, notes.describe(), List.of(), notes);
    }

    private static Budget blank(String name) {
        return Budget.of(name, new Settings<BudgetSetting>(Map.of()));
    }

    /** Every setting is there, so that any change by someone else is a conflict. */
    private static Map<String, Map<String, String>> notesOf(Budget budget) {
        return Map.of(
                budget.name(),
                Stream.of(BudgetSetting.values())
                        .collect(Collectors.toMap(
                                Setting::id,
                                setting -> budget.settings().text(setting).orElse(""))));
    }

    private List<Budget> kept() {
        return new TreeMap<>(document().read().byName())
                .entrySet().stream()
                        .map(entry -> Budget.of(
                                entry.getKey(),
                                new Settings<BudgetSetting>(Stream.of(BudgetSetting.values())
                                        .filter(setting -> entry.getValue().containsKey(setting.id()))
                                        .collect(Collectors.toMap(
                                                setting -> setting,
                                                setting -> entry.getValue().getOrDefault(setting.id(), ""))))))
                        .toList();
    }

    private ZonedDateTime now() {
        return ZonedDateTime.now(tariff().zone());
    }

    private Document<Notes> document() {
        return Notes.document(
                documents,
                cluster,
                KIND,
                cluster.can(Capability.DEMO) && cluster.playback().isEmpty()
                        ? DemoBudgets.around(now().toLocalDate())
                        : new Notes(Map.of()));
    }
}
