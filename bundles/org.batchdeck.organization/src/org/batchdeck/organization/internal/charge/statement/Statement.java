package org.batchdeck.organization.internal.charge.statement;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.history.PeriodText;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Line;
import org.batchdeck.organization.internal.charge.Tariff;
import org.jspecify.annotations.Nullable;

/**
 * What one account owes for one month.
 *
 * @param closing null while the month is open
 */
public record Statement(
        YearMonth month, String account, List<Line> lines, Tariff tariff, Books.@Nullable Closing closing) {
    /** How final it is. */
    public enum State implements Status {
        CLOSED(Tone.GOOD),
        OPEN(Tone.ACTIVE),
        UNPRICED(Tone.BAD);
        private final Tone tone;

        State(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    public String name() {
        return month + " " + account;
    }

    public long unpriced() {
        return lines.stream().filter(line -> line.amount() == null).count();
    }

    public State state() {
        return closing != null ? State.CLOSED : unpriced() > 0 ? State.UNPRICED : State.OPEN;
    }

    /** The sum of its lines; null if one is unpriced. */
    public @Nullable BigDecimal total() {
        return unpriced() > 0 ? null : priced();
    }

    /** Likewise, of one kind of line. */
    public @Nullable BigDecimal total(Line.Kind kind) {
        return new Statement(
                        month,
                        account,
                        lines.stream().filter(line -> line.kind() == kind).toList(),
                        tariff,
                        closing)
                .total();
    }

    public BigDecimal priced() {
        return tariff.round(sum(lines));
    }

    /** What a reader must know of its standing, in sentences. */
    public String standing() {
        if (closing == null) {
            return "Not closed, so it may still change."
                    + (unpriced() > 0
                            ? " It has no total, because of " + Words.count(unpriced(), "unpriced line") + "."
                            : "");
        }
        return "Closed by " + closing.person() + " on " + PeriodText.moment(closing.time(), tariff.zone()) + "."
                + (closing.reason().isEmpty()
                        ? ""
                        : " Records may be missing; the reason given for closing: " + closing.reason());
    }

    /** Of the priced ones. */
    static BigDecimal sum(List<Line> lines) {
        return lines.stream()
                .flatMap(line -> Stream.ofNullable(line.amount()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
