package org.batchdeck.organization.internal.charge.statement;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Tariff;

/** Which months someone means. */
record Months(Tariff tariff, Books books, Coverage coverage) {
    static YearMonth parse(String typed, ZoneId zone) {
        return YearMonth.from(
                Moments.parse(checked(typed), ZonedDateTime.now(zone)).atZone(zone));
    }

    static String checked(String typed) {
        if (!typed.strip().matches("(?i)\\d{4}-(0[1-9]|1[0-2])|(this|last)-month")) {
            throw Fault.badInput(Words.quote(typed) + " is not a month, such as 2026-03 or last-month.");
        }
        return typed.strip();
    }

    /** Ascending. A period names months by the request's calendar, and their edges are then the tariff's. */
    List<YearMonth> asked(Request request, String month, int most) {
        Period period = request.period();
        if (period.equals(Period.ALL) && !month.isEmpty()) {
            return List.of(parse(month, tariff.zone()));
        }
        NavigableSet<YearMonth> marks = books.closed();
        books.nextOpen().ifPresent(marks::add);
        books.adjustments().values().forEach(line -> marks.add(YearMonth.parse(line.month())));
        Stream.of(Optional.ofNullable(coverage.first()), Optional.ofNullable(coverage.last()))
                .flatMap(Optional::stream)
                .forEach(time -> marks.add(YearMonth.from(time.atZone(tariff.zone()))));
        YearMonth from = period.from() == null ? null : startingAt(period.from(), request.zone());
        YearMonth to = period.to() == null ? null : startingAt(period.to(), request.zone());
        if (marks.isEmpty()) {
            return List.of();
        }
        List<YearMonth> all = Stream.iterate(marks.first(), one -> !one.isAfter(marks.last()), one -> one.plusMonths(1))
                .filter(one -> (from == null || !one.isBefore(from)) && (to == null || one.isBefore(to)))
                .toList();
        return period.equals(Period.ALL) ? all.subList(Math.max(0, all.size() - most), all.size()) : all;
    }

    private static YearMonth startingAt(Instant edge, ZoneId zone) {
        if (!Step.MONTH.startOf(edge.atZone(zone)).toInstant().equals(edge)) {
            throw Fault.badInput(
                    "Statements cover whole months, so the period must start and end on the first of one.");
        }
        return YearMonth.from(edge.atZone(zone));
    }
}
