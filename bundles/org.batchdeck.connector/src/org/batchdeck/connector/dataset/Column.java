package org.batchdeck.connector.dataset;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id lower case with dashes; scripts, filters and reports rely on it
 * @param target where its values lead, if anywhere
 * @param additive whether the sum over several rows means something
 * @param folding whether rows that share a value of it are parts of one thing, which a table shows as one line
 */
public record Column(
        String id, String label, Unit unit, @Nullable Target target, boolean additive, boolean folding) {

    /** A value leads to the rows of this dataset that have it in this column. */
    public record Target(String dataset, String column) {}

    public Column(String id, String label, Unit unit) {
        this(id, label, unit, null, unit == Unit.COUNT || unit == Unit.HOURS || unit == Unit.BYTES, false);
    }

    public Column leadingTo(String dataset, String column) {
        return new Column(id, label, unit, new Target(dataset, column), additive, folding);
    }

    /** For a count that rows may share, or that is no amount. */
    public Column notAdditive() {
        return new Column(id, label, unit, target, false, folding);
    }

    /** One of its values as the words that a filter would match; none if it is unknown. */
    public List<String> words(@Nullable Object value) {
        return switch (value) {
            case null -> List.of();
            case List<?> items -> items.stream().map(String::valueOf).toList();
            case String text -> unit == Unit.NAMES ? Words.items(text) : List.of(text);
            default -> List.of(unit.format(value, ZoneOffset.UTC));
        };
    }

    public Optional<Link> link(@Nullable Object value) {
        List<String> values = words(value);
        return target == null || values.isEmpty()
                ? Optional.empty()
                : Optional.of(new Link(target.dataset(), Filter.term(target.column(), values)));
    }
}
