package org.batchdeck.connector.dataset;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Moments;

/** What a {@link Filter} plainly demands, so that a large source can skip rows that could never pass it. */
public final class Narrowing {
    private final List<FilterTerm> terms;
    private final ZonedDateTime now;

    /** @throws Fault as bad input, when the text is malformed */
    public Narrowing(String filter, ZoneId zone) {
        terms = FilterTerm.parse(filter).stream()
                .filter(term -> !term.negated() && term.values().stream().allMatch(FilterValue::isExact))
                .toList();
        now = ZonedDateTime.now(zone);
    }

    /** The values of which a text column must have one; empty when it may have any. */
    public List<String> valuesOf(String column) {
        return terms.stream()
                .filter(term -> column.equals(term.column()) && ":=".contains(term.operator()))
                .findFirst()
                .map(term -> term.values().stream().map(FilterValue::text).toList())
                .orElse(List.of());
    }

    /** A column of times must be this or later. */
    public Optional<Instant> earliest(String column) {
        return bounds(column, ">").max(Comparator.naturalOrder());
    }

    /** A column of times must be this or earlier. */
    public Optional<Instant> latest(String column) {
        return bounds(column, "<").min(Comparator.naturalOrder());
    }

    private Stream<Instant> bounds(String column, String side) {
        return terms.stream()
                .filter(term -> column.equals(term.column()) && term.values().size() == 1)
                .filter(term -> term.operator().startsWith(side) || ":=".contains(term.operator()))
                .map(term -> Moments.parse(term.values().getFirst().text(), now));
    }
}
