package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.Charges;
import org.jspecify.annotations.Nullable;

/** Budgets as the scheduler's caps: pushing them, lifting them, and how far the two have come apart. Any method may wait. */
public record Caps(Budgets budgets, Charges charges, Documents documents, Cluster cluster) {
    private static final String KIND = "budget-push";
    private static final String BUDGET = "budget";
    private static final String PRICE = "price";
    private static final String TIME = "time";
    private static final long HOUR = 3600;
    /** Of the budget's amount. */
    private static final double TOLERANCE = 0.02;

    enum Fit implements Status {
        IN_STEP,
        DRIFTED;

        @Override
        public Tone tone() {
            return this == DRIFTED ? Tone.WARNING : Tone.GOOD;
        }
    }

    /**
     * @param coreSeconds that the scheduler still allows
     * @param drift how many more that is than the budget does; null when that is unknown
     */
    record Cap(
            long coreSeconds,
            @Nullable Long drift,
            @Nullable Fit fit) {
        static Cap of(long coreSeconds, long wanted, long whole) {
            long drift = coreSeconds - wanted;
            return new Cap(coreSeconds, drift, Math.abs(drift) > HOUR + TOLERANCE * whole ? Fit.DRIFTED : Fit.IN_STEP);
        }
    }

    /** Why a budget can never be pushed there. It waits for nothing. */
    public static Optional<String> whyNot(Cluster cluster, Budget budget) {
        return Changes.whyNot(cluster, CapAction.KIND).or(() -> ofNoAccount(budget));
    }

    /** Gives each budget's account a cap of what is left. */
    public List<Action> pushing(List<String> names) {
        List<Balance> all = budgets.balances(cluster);
        List<Action> actions = new ArrayList<>();
        Set<String> accounts = new HashSet<>();
        for (String name : new LinkedHashSet<>(names)) {
            Balance balance = Balance.named(name, all);
            if (!accounts.add(accountOf(balance.budget()))) {
                throw Fault.badInput("Account " + balance.budget().holder().name()
                        + " can have only one cap; push one of its budgets.");
            }
            actions.addAll(pushing(balance));
        }
        return actions;
    }

    public List<Action> lifting(List<String> names) {
        List<String> accounts = names.stream()
                .map(name -> accountOf(budgets.book(cluster).get(name)))
                .distinct()
                .toList();
        List<Action> actions = new ArrayList<>(accounts.stream()
                .map(account -> new CapAction(List.of(account), null))
                .toList());
        Notes pushes = pushes();
        accounts.stream()
                .filter(account -> !pushes.of(account).isEmpty())
                .forEach(account -> actions.add(note(
                        account,
                        "Forget how account " + account + " was capped",
                        List.of(),
                        Map.of(BUDGET, "", PRICE, "", TIME, ""))));
        return actions;
    }

    /** By the budgets' names. An account's cap goes with the budget that was pushed, or with whichever has followed it. */
    Map<String, Cap> of(List<Balance> balances, Snapshot snapshot) {
        Map<String, Cap> caps = new HashMap<>();
        Notes pushes = pushes();
        Map<String, List<Balance>> byAccount = balances.stream()
                .filter(one -> one.budget().isOfAccount())
                .collect(Collectors.groupingBy(one -> one.budget().holder().name()));
        snapshot.find(Part.LIMITS).orElse(List.of()).stream()
                .filter(limit -> limit.setting().equals(CapAction.SETTING))
                .map(limit -> limit.holder().name())
                .distinct()
                .forEach(account -> {
                    Map<String, String> push = pushes.of(account);
                    if (CapAction.leftTo(account, snapshot) instanceof Long allowed) {
                        byAccount.getOrDefault(account, List.of()).stream()
                                .max(Comparator.comparing(
                                                (Balance one) -> one.burn().holds())
                                        .thenComparing(
                                                one -> one.budget().name().equals(push.get(BUDGET))))
                                .ifPresent(
                                        balance -> caps.put(balance.budget().name(), against(balance, allowed, push)));
                    }
                });
        return caps;
    }

    private Cap against(Balance balance, long allowed, Map<String, String> push) {
        if (!balance.burn().holds()) {
            return new Cap(allowed, null, Fit.DRIFTED);
        }
        BigDecimal left = balance.left();
        Optional<Charges.Conversion> conversion = balance.budget().inMoney() && push.get(PRICE) instanceof String price
                ? Optional.of(new Charges.Conversion(new BigDecimal(price), "the push"))
                : conversion(balance.budget());
        return left == null || conversion.isEmpty()
                ? new Cap(allowed, null, null)
                : Cap.of(
                        allowed,
                        conversion.get().coreSeconds(left.max(BigDecimal.ZERO)),
                        conversion.get().coreSeconds(balance.amount()));
    }

    private List<Action> pushing(Balance balance) {
        Budget budget = balance.budget();
        String refusal = "Budget " + budget.name() + " cannot be pushed";
        BigDecimal left = balance.left();
        if (!balance.burn().holds()) {
            throw Fault.failed(refusal + ": it does not hold today.");
        }
        if (left == null) {
            throw Fault.failed(refusal + ", since what is left is unknown. " + balance.remark());
        }
        Charges.Conversion conversion =
                conversion(budget).orElseThrow(() -> Fault.failed(refusal + ": no rate says what a core-hour costs."));
        long seconds = conversion.coreSeconds(left.max(BigDecimal.ZERO));
        String words = "Budget " + budget.name() + " has " + balance.words(left) + " left"
                + (budget.inMoney()
                        ? "; at "
                                + conversion
                                        .perCoreHour()
                                        .round(new MathContext(6))
                                        .toPlainString() + " " + balance.unit() + " a core-hour (" + conversion.source()
                                + ") that is " + Unit.HOURS.format((double) seconds / HOUR, ZoneOffset.UTC)
                                + " core-hours"
                        : "")
                + ", or " + Words.count(seconds, "core-second");
        List<String> cautions = new ArrayList<>();
        if (seconds == 0) {
            cautions.add("Nothing is left, so no further job of account "
                    + budget.holder().name() + " will start.");
        }
        if (budget.rhythm() != Budget.Rhythm.FIXED || budget.settings().has(BudgetSetting.UNTIL)) {
            cautions.add("The cap neither renews nor ends with budget " + budget.name()
                    + "; push it again or lift it when the budget does.");
        }
        budget.fallback().ifPresent(payer -> cautions.add("The cap stops the jobs that " + payer + " would pay for."));
        if (balance.burn().window().from().isBefore(balance.burn().evidence().first())) {
            cautions.add(
                    "Nothing before " + balance.burn().evidence().first() + ", where the history starts, is counted.");
        }
        return List.of(
                new CapAction(List.of(budget.holder().name()), seconds),
                note(
                        budget.holder().name(),
                        words,
                        cautions,
                        Map.of(
                                BUDGET,
                                budget.name(),
                                PRICE,
                                budget.inMoney() ? conversion.perCoreHour().toPlainString() : "",
                                TIME,
                                Instant.now().toString())));
    }

    private Optional<Charges.Conversion> conversion(Budget budget) {
        return budget.inMoney()
                ? charges.conversion(cluster, budget.holder().name())
                : Optional.of(new Charges.Conversion(BigDecimal.ONE, "its own unit"));
    }

    private Action note(String account, String words, List<String> cautions, Map<String, String> values) {
        return new BudgetNote(
                "budget note", words, cautions, NoteAction.of(documents, cluster, KIND, Map.of(account, values)));
    }

    private Notes pushes() {
        return Notes.document(documents, cluster, KIND).read();
    }

    private static String accountOf(Budget budget) {
        ofNoAccount(budget).ifPresent(why -> {
            throw Fault.badInput(why);
        });
        return budget.holder().name();
    }

    private static Optional<String> ofNoAccount(Budget budget) {
        return budget.isOfAccount()
                ? Optional.empty()
                : Optional.of("Only an account can be capped, and these are the credits of "
                        + budget.holder().words() + ".");
    }
}
