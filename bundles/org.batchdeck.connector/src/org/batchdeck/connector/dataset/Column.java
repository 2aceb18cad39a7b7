package org.batchdeck.connector.dataset;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id lower case with dashes; scripts, filters and reports rely on it
 * @param target where its values lead, if anywhere
 * @param additive whether the sum over several rows means something
 * @param folding whether rows that share a value of it are parts of one thing, which a table shows as one line. A first
 *     column that folds holds paths, whose steps {@link #STEP} joins, and makes the table a tree.
 */
public record Column(
        String id, String label, Unit unit, @Nullable Target target, boolean additive, boolean folding) {

    public static final String STEP = " > ";

    private static final String CREDENTIALS = "credentials";
    private static final List<String> KINDS =
            List.of(Credential.USER, Credential.ACCOUNT, Credential.GROUP, Credential.QOS);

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
                ? linkToCredentials(credentials(value))
                : Optional.of(new Link(target.dataset(), Filter.term(target.column(), values)));
    }

    /** The users, accounts, groups or QoS that a value names, such as "user ana". The column's id, or its target's, tells. */
    public List<String> credentials(@Nullable Object value) {
        String kind = target == null ? id : target.column();
        // A bare "group" may as well be one of nodes.
        boolean names = KINDS.contains(kind) && (target != null || !kind.equals(Credential.GROUP)) && !unit.isNumeric();
        return names
                ? words(value).stream()
                        .filter(name -> !name.startsWith("("))
                        .map(name -> kind + " " + name)
                        .toList()
                : List.of();
    }

    /** @param named as {@link #credentials} gives them */
    public static Optional<Link> linkToCredentials(List<String> named) {
        return named.isEmpty()
                ? Optional.empty()
                : Optional.of(new Link(CREDENTIALS, Filter.term("credential", named)));
    }

    /** A path without its last step; empty for a root. */
    public static String parentOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf(STEP)));
    }

    /** The last step of a path. */
    public static String leafOf(String path) {
        int at = path.lastIndexOf(STEP);
        return at < 0 ? path : path.substring(at + STEP.length());
    }
}
