package org.batchdeck.organization.internal.budget;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.credential.CredentialsDataset;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code budgets}. */
@Component(service = Dataset.class)
public final class BudgetsDataset implements Dataset {
    public static final String ID = "budgets";
    /** The dataset of one budget, which its editor shows. */
    public static final String ONE = "budget";

    private final Budgets budgets;

    private record Row(Balance balance, Budget budget, Budget.Span window, Caps.@Nullable Cap cap) {}

    @Component(service = Dataset.class)
    public static final class One extends OneRowDataset {
        @Activate
        public One(@Reference Budgets budgets) {
            super(ONE, new BudgetsDataset(budgets));
        }
    }

    @Activate
    public BudgetsDataset(@Reference Budgets budgets) {
        this.budgets = budgets;
    }

    /** The budgets that some of its rows show. */
    public static List<Budget> budgetsIn(Table rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(row -> ((Row) rows.source(row)).budget())
                .toList();
    }

    /** The burn-down of the first of these rows that is in force, or else of the last. */
    public static Optional<BurnDown> burnDownIn(Table rows) {
        List<Balance> all = IntStream.range(0, rows.size())
                .mapToObj(row -> ((Row) rows.source(row)).balance())
                .toList();
        return all.stream()
                .filter(one -> one.burn().holds())
                .findFirst()
                .or(() -> all.reversed().stream().findFirst())
                .map(BurnDown::of);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Each budget with what is used and left, when it runs out, and the scheduler's cap.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.CREDENTIALS, Part.LIMITS);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "state amount unit used left share rate runs-out"),
                Preset.of("Terms", "kind holder amount unit period from until fallback comment"),
                Preset.of("This period", "period-from period-until counted passed remark"),
                Preset.of("Scheduler's cap", "holder left unit cap cap-drift cap-state"));
    }

    @Override
    public Optional<Subject> subjectOf(Table row) {
        return OneRowDataset.subject(ONE, this, row);
    }

    @Override
    public Table read(Request request) {
        if (!request.period().equals(Period.ALL)) {
            throw Fault.badInput("Each budget has its own period; --at shows them at a past moment.");
        }
        Cluster cluster = request.onlyCluster();
        List<Balance> balances = budgets.balances(cluster);
        if (balances.isEmpty()) {
            return Table.of(fields(), List.of()).noting(cluster.notices());
        }
        Snapshot snapshot = budgets.book(cluster).snapshot(parts());
        Map<String, Caps.Cap> caps = budgets.caps(cluster).of(balances, snapshot);
        return Table.of(
                        fields(),
                        balances.stream()
                                .map(one -> new Row(
                                        one,
                                        one.budget(),
                                        one.burn().window(),
                                        caps.get(one.budget().name())))
                                .toList())
                .noting(
                        Frozen.timeOf(cluster).isPresent()
                                        || Schema.of(cluster, Credential.ACCOUNT)
                                                .isEmpty()
                                ? List.of()
                                : cluster.notices(snapshot, parts(), request.zone()))
                .noting(drift(caps))
                .noting(budgets.notices(Frozen.presentOf(cluster), request.zone()))
                .noting(balances.stream()
                        .filter(one -> one.used() == null)
                        .collect(Collectors.groupingBy(
                                Balance::remark,
                                TreeMap::new,
                                Collectors.mapping(one -> one.budget().name(), Collectors.toList())))
                        .entrySet()
                        .stream()
                        .map(entry -> new Notice(
                                Notice.Kind.PARTIAL,
                                "What is left of " + Words.some(entry.getValue()) + " is unknown. " + entry.getKey()))
                        .toList());
    }

    private static List<Notice> drift(Map<String, Caps.Cap> caps) {
        List<String> names = caps.entrySet().stream()
                .filter(entry -> entry.getValue().fit() == Caps.Fit.DRIFTED)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        return names.isEmpty()
                ? List.of()
                : List.of(new Notice(
                        Notice.Kind.PARTIAL,
                        "The scheduler's cap has drifted from the budget of " + Words.some(names)
                                + "; push it again, or lift it."));
    }

    private static List<Field<Row>> fields() {
        return Stream.concat(standing().stream(), details().stream()).toList();
    }

    private static List<Field<Row>> standing() {
        return List.of(
                Field.of(
                        OneRowDataset.NAME,
                        "Budget",
                        Unit.TEXT,
                        row -> row.budget().name()),
                Field.of("kind", "Kind", Unit.TEXT, row -> row.budget().holder().kind()),
                Field.<Row>of(
                                "holder",
                                "Holder",
                                Unit.TEXT,
                                row -> row.budget().holder().name())
                        .leadingTo(CredentialsDataset.ID, "name"),
                Field.of("state", "State", Unit.STATE, row -> row.balance().state()),
                Field.of("amount", "Amount", Unit.DECIMAL, row -> row.balance().amount()),
                Field.of("unit", "Unit", Unit.TEXT, row -> row.balance().unit()),
                Field.of("period", "Period", Unit.TEXT, row -> row.budget().periodWords()),
                Field.of("used", "Used", Unit.DECIMAL, row -> row.balance().used()),
                Field.of("left", "Left", Unit.DECIMAL, row -> row.balance().left()),
                Field.of("share", "Spent", Unit.RATIO, row -> row.balance().share()),
                Field.of(
                        "rate", "Burn a day", Unit.DECIMAL, row -> row.balance().rate()),
                Field.of(
                        "runs-out",
                        "Runs out",
                        Unit.TEXT,
                        row -> text(row.balance().runsOut())));
    }

    private static List<Field<Row>> details() {
        return List.of(
                Field.of(
                        "from",
                        "From",
                        Unit.TEXT,
                        row -> text(row.budget().life().from())),
                Field.of(
                        "until",
                        "Until",
                        Unit.TEXT,
                        row -> text(row.budget().life().until())),
                Field.of(
                        "period-from",
                        "Period from",
                        Unit.TEXT,
                        row -> text(row.window().from())),
                Field.of(
                        "period-until",
                        "Period until",
                        Unit.TEXT,
                        row -> text(row.window().until())),
                Field.of(
                        "counted",
                        "Used at least",
                        Unit.DECIMAL,
                        row -> row.balance().counted()),
                Field.<Row>of(
                                "fallback",
                                "Fallback",
                                Unit.TEXT,
                                row -> row.budget().fallback().orElse(null))
                        .leadingTo(CredentialsDataset.ID, "name"),
                Field.of(
                        "passed",
                        "Paid by others",
                        Unit.DECIMAL,
                        row -> row.balance().used() == null
                                ? null
                                : row.balance().passed()),
                Field.<Row>of(
                                "cap",
                                "Cap, core-hours",
                                Unit.HOURS,
                                row -> row.cap() == null ? null : row.cap().coreSeconds() / 3600.0)
                        .notAdditive(),
                Field.<Row>of(
                                "cap-drift",
                                "Drift, core-hours",
                                Unit.HOURS,
                                row -> row.cap() != null && row.cap().drift() instanceof Long drift
                                        ? drift / 3600.0
                                        : null)
                        .notAdditive(),
                Field.of(
                        "cap-state",
                        "Cap",
                        Unit.STATE,
                        row -> row.cap() == null ? null : row.cap().fit()),
                Field.of(
                        "comment",
                        "Comment",
                        Unit.TEXT,
                        row -> row.budget()
                                .settings()
                                .text(BudgetSetting.COMMENT)
                                .orElse(null)),
                Field.of(
                        "remark",
                        "Remark",
                        Unit.TEXT,
                        row -> row.balance().remark().isEmpty()
                                ? null
                                : row.balance().remark()));
    }

    private static @Nullable String text(@Nullable LocalDate day) {
        return day == null || day.equals(LocalDate.MIN) || day.equals(LocalDate.MAX) ? null : day.toString();
    }
}
