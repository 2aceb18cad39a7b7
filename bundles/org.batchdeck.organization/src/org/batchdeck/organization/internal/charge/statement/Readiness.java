package org.batchdeck.organization.internal.charge.statement;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.PeriodText;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Tariff;

/** Whether a month can be closed. */
record Readiness(YearMonth month, Tariff tariff, Books books, Coverage coverage) {
    /** @throws Fault for what no reason can excuse */
    void require(Instant now) {
        Instant end = tariff.startOf(month.plusMonths(1).atDay(1));
        NavigableSet<YearMonth> closed = books.closed();
        if (now.isBefore(end)) {
            throw refusal("it is not over until " + moment(end) + " in " + tariff.zone());
        }
        if (!closed.isEmpty() && !closed.contains(month.minusMonths(1)) && !closed.contains(month.plusMonths(1))) {
            throw refusal("months are closed in turn, so "
                    + (month.isAfter(closed.last())
                            ? closed.last().plusMonths(1)
                            : closed.first().minusMonths(1)) + " comes first");
        }
        if (coverage.collectedUntil() instanceof Instant until && until.isBefore(end)) {
            throw refusal("history is collected only up to " + moment(until));
        }
        // Its corrections come from the history of every closed month.
        YearMonth earliest = closed.isEmpty() || month.isBefore(closed.first()) ? month : closed.first();
        if (coverage.missingBefore() instanceof Instant before && before.isAfter(tariff.startOf(earliest.atDay(1)))) {
            throw refusal("jobs that ended before " + moment(before) + " are yet to be collected");
        }
    }

    /** What looks like a gap, but may have been a quiet time. */
    List<String> doubts() {
        Period period = tariff.periodOf(month);
        List<String> doubts = new ArrayList<>();
        Optional<Period> covered = Coverage.span(List.of(coverage), period);
        if (!covered.equals(Optional.of(period))) {
            doubts.add(covered.map(part -> "the records cover only " + PeriodText.of(part, null, tariff.zone()))
                    .orElse("there are no records of it"));
        }
        List<String> holes = coverage.holes().stream()
                .filter(period::meets)
                .map(hole -> PeriodText.of(hole, null, ZoneOffset.UTC))
                .toList();
        if (!holes.isEmpty()) {
            doubts.add("no job ended on " + Words.some(holes) + " (UTC)");
        }
        return doubts;
    }

    Fault refusal(String why) {
        return Fault.failed(month + " cannot be closed: " + why + ".");
    }

    private String moment(Instant time) {
        return PeriodText.moment(time, tariff.zone());
    }
}
