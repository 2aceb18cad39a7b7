package org.batchdeck.organization.internal.charge.statement;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Charge;
import org.batchdeck.organization.internal.charge.Charges;
import org.batchdeck.organization.internal.charge.Line;
import org.batchdeck.organization.internal.charge.Tariff;
import org.batchdeck.organization.internal.charge.Transfers;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Reads statements, and makes the actions that close and adjust them. Every method may wait for the store. */
@Component(service = Statements.class)
public final class Statements {
    private static final int MONTHS_LISTED = 13;
    private final Charges charges;
    private final History history;
    private final Documents documents;
    private final List<Transfers> transfers;
    private final FrozenLines frozen;

    /** Some statements, latest month first, and what must be said of them. */
    public record Found(List<Statement> statements, List<Notice> notices) {}

    @Activate
    public Statements(
            @Reference Charges charges,
            @Reference History history,
            @Reference Documents documents,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<Transfers> transfers) {
        this.charges = charges;
        this.history = history;
        this.documents = documents;
        this.transfers = List.copyOf(transfers);
        frozen = new FrozenLines(documents);
    }

    /**
     * @param month gives way to the request's period; with neither, the latest months
     * @param account empty for all
     */
    public Found find(Request request, String month, String account) {
        Cluster cluster = request.onlyCluster();
        Coverage coverage = history.coverage(cluster);
        Ledger ledger = ledger(cluster);
        List<YearMonth> months =
                new Months(ledger.tariff(), ledger.books(), coverage).asked(request, month, MONTHS_LISTED);
        List<Statement> found = months.reversed().stream()
                .flatMap(one -> ledger.statements(one).stream())
                .filter(one -> account.isEmpty() || one.account().equals(account))
                .toList();
        List<Notice> notices = new ArrayList<>(cluster.notices());
        List<YearMonth> open = months.stream()
                .filter(one -> ledger.books().closing(one).isEmpty())
                .toList();
        if (!open.isEmpty()) {
            // Of the latest months, the first and the last are seldom whole, and that needs no saying.
            Period period = month.isEmpty() && request.period().equals(Period.ALL)
                    ? Period.ALL
                    : new Period(
                            ledger.tariff().periodOf(open.getFirst()).from(),
                            ledger.tariff().periodOf(open.getLast()).to());
            notices.addAll(
                    history.notices(List.of(cluster), period, ledger.tariff().zone()));
            long undated = ledger.pricing().store().undated(cluster.name());
            if (undated > 0 && account.isEmpty()) {
                notices.add(new Notice(Notice.Kind.PARTIAL, undated(undated)));
            }
        }
        long unpriced = found.stream().mapToLong(Statement::unpriced).sum();
        if (unpriced > 0) {
            notices.add(new Notice(
                    Notice.Kind.PARTIAL,
                    "Unpriced usage, in " + Words.count(unpriced, "line")
                            + ", is in no total: it has no rate, or its quantity is unknown."));
        }
        if (found.isEmpty() && !account.isEmpty()) {
            notices.add(new Notice(
                    Notice.Kind.PARTIAL, "Account " + Words.quote(account) + " has no statement for this time."));
        }
        return new Found(found, notices);
    }

    /** The month that is next to be closed: the one after the last that is, or else the last that is over. */
    public YearMonth due(Cluster cluster) {
        return Books.document(documents, cluster)
                .read()
                .nextOpen()
                .orElseGet(() -> YearMonth.now(charges.tariff(cluster).zone()).minusMonths(1));
    }

    /**
     * @param reason for closing over what only looks like a gap; may be empty
     * @throws Fault when the month cannot be closed
     */
    public KeptAction closing(Cluster cluster, String typedMonth, String reason) {
        Coverage coverage = history.coverage(cluster);
        // What is frozen for good is always worked out from the records.
        Ledger ledger = ledger(cluster, false);
        YearMonth month = Months.parse(typedMonth, ledger.tariff().zone());
        List<String> doubts = List.of();
        Readiness readiness = new Readiness(month, ledger.tariff(), ledger.books(), coverage);
        if (ledger.books().closing(month).isEmpty()) {
            readiness.require(Instant.now());
            doubts = readiness.doubts();
        }
        if (!doubts.isEmpty() && reason.isBlank()) {
            throw readiness.refusal(
                    String.join(", and ", doubts) + "; import what is missing, or give a reason why nothing is");
        }
        List<Line> lines = ledger.lines(month);
        List<String> unpriced = lines.stream()
                .filter(line -> line.amount() == null)
                .map(line ->
                        line.resource() + "s in " + line.month() + (line.queue().isEmpty() ? "" : " on " + line.queue())
                                + (line.quantity() == null ? " (unknown quantity)" : " (no rate)"))
                .distinct()
                .toList();
        if (!unpriced.isEmpty()) {
            throw readiness.refusal("usage is unpriced, namely " + Words.some(unpriced));
        }
        return new CloseAction(
                documents,
                ledger,
                month,
                lines,
                doubts,
                doubts.isEmpty() ? "" : line("reason", reason),
                List.of(month.toString()));
    }

    /**
     * @param typedMonth empty for the next open month or, before any is closed, this one
     * @param amount negative for a credit
     */
    public KeptAction adjusting(Cluster cluster, String typedMonth, String account, String amount, String note) {
        Tariff tariff = charges.tariff(cluster);
        Document<Books> books = Books.document(documents, cluster);
        YearMonth month = typedMonth.isBlank()
                ? books.read().nextOpen().orElseGet(() -> YearMonth.now(tariff.zone()))
                : Months.parse(typedMonth, tariff.zone());
        BigDecimal money = amount.strip().matches("[+-]?\\d{1,15}(\\.\\d{1,9})?")
                ? new BigDecimal(amount.strip())
                : BigDecimal.ZERO;
        if (money.signum() == 0 || money.compareTo(tariff.round(money)) != 0) {
            throw Fault.badInput(Words.quote(amount) + " is not an amount other than 0 with up to "
                    + Words.count(tariff.decimals(), "decimal") + ", such as 120 or -35.");
        }
        Line line = Line.of(
                Line.Kind.ADJUSTMENT,
                month,
                known(cluster, line("account", account), month),
                tariff.round(money),
                line("note", note));
        return new AdjustAction(
                books,
                new AdjustAction.Change(
                        Instant.now().truncatedTo(ChronoUnit.SECONDS) + "-" + UUID.randomUUID(),
                        line,
                        tariff.words(money),
                        true));
    }

    static String undated(long attempts) {
        return "The history has " + Words.count(attempts, "attempt") + " with no end time, which no month can bill.";
    }

    /** A slip of the finger must not bill an account that does not exist. */
    private String known(Cluster cluster, String account, YearMonth month) {
        Table used = history.answer(
                List.of(cluster),
                new Question(List.of(Metric.JOBS), List.of(Dimension.ACCOUNT), null, Period.ALL, ZoneOffset.UTC));
        boolean known = IntStream.range(0, used.size())
                        .anyMatch(row ->
                                account.equals(Objects.requireNonNullElse(used.value(row, 0), Charge.NO_ACCOUNT)))
                || cluster.snapshot(Set.of(Part.CREDENTIALS)).find(Part.CREDENTIALS).orElse(List.of()).stream()
                        .anyMatch(one -> one.kind().equals(CredentialKind.ACCOUNT.id())
                                && one.name().equals(account))
                || Stream.of(month, month.minusMonths(1))
                        .flatMap(one -> ledger(cluster).lines(one).stream())
                        .anyMatch(line -> line.account().equals(account));
        if (!known) {
            throw Fault.badInput("Neither the history nor the scheduler has an account " + Words.quote(account) + ".");
        }
        return account;
    }

    private static String line(String what, String text) {
        if (!text.strip().matches("\\P{Cc}{1,500}")) {
            throw Fault.badInput("The " + what + " must be one line of 1 to 500 characters.");
        }
        return text.strip();
    }

    private Ledger ledger(Cluster cluster) {
        return ledger(cluster, true);
    }

    private Ledger ledger(Cluster cluster, boolean trustsKnown) {
        return new Ledger(
                cluster,
                charges.pricing(cluster),
                Books.document(documents, cluster).read(),
                frozen,
                transfers,
                new KnownCorrections(documents, trustsKnown));
    }
}
