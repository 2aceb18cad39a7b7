package org.batchdeck.workload.internal.sizing;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.SheetFile;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one row of a user's file. Each complaint names its line.
 *
 * @param decimalComma whether the file's numbers are written so
 */
record Cells(Path file, SheetFile.Row row, boolean decimalComma) {
    private static final Pattern PLAIN = Pattern.compile("\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,2})?");
    private static final Pattern COMMA_GROUPS = Pattern.compile("[1-9]\\d{0,2}((,\\d{3}){2,}|(,\\d{3})+\\.\\d+)");
    private static final Pattern DOT_GROUPS = Pattern.compile("[1-9]\\d{0,2}((\\.\\d{3}){2,}|(\\.\\d{3})+,\\d+)");
    private static final Pattern EITHER = Pattern.compile("[1-9]\\d{0,2},\\d{3}");
    private static final Pattern COMMA = Pattern.compile("[\\d.]+,\\d+");
    private static final Pattern ONE_DOT_GROUP = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern SUMS = Pattern.compile("(?i)(grand )?(totals?|sum):?");
    private static final Pattern DRESSING = Pattern.compile("[\\h'’\\p{Sc}]");
    private static final Set<String> UNKNOWN = Set.of("", "-", Unit.UNKNOWN, "null", "na", "n/a", "#n/a", "nan");
    private static final double LARGEST = 1e17;

    static List<Cells> read(SheetFile format, Path file, String... needed) {
        SheetFile.Sheet sheet = format.read(file);
        for (String column : needed) {
            if (!sheet.rows().getFirst().cells().containsKey(column)) {
                throw Fault.badInput(file + " has no column " + column + ".");
            }
        }
        boolean decimalComma = sheet.separator().equals(";")
                && sheet.rows().stream()
                        .flatMap(row -> row.cells().values().stream())
                        .anyMatch(COMMA.asMatchPredicate());
        List<Cells> rows = sheet.rows().stream()
                .filter(row -> row.cells().values().stream().noneMatch(SUMS.asMatchPredicate()))
                .map(row -> new Cells(file, row, decimalComma))
                .toList();
        if (rows.isEmpty()) {
            throw Fault.badInput(file + " has no rows but one of sums.");
        }
        rows.stream().filter(cells -> cells.row.overflows()).findFirst().ifPresent(cells -> {
            throw cells.wrong("it has more cells than the heading");
        });
        return rows;
    }

    /** A heading in lower case, with dashes between its words. */
    static String id(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip()
                .replace(' ', '-');
    }

    String text(String column) {
        return row.cells().getOrDefault(column, "");
    }

    /** Null where the cell says that it is unknown. */
    @Nullable
    Double number(String column) {
        if (UNKNOWN.contains(text(column).toLowerCase(Locale.ROOT))) {
            return null;
        }
        String text = DRESSING.matcher(text(column)).replaceAll("");
        if (EITHER.matcher(text).matches() && !decimalComma) {
            throw wrong(
                    column,
                    "may have a decimal comma or a thousands separator; write it with a point, or with neither");
        }
        text = COMMA_GROUPS.matcher(text).matches()
                ? text.replace(",", "")
                : (DOT_GROUPS.matcher(text).matches()
                                        || (decimalComma
                                                && ONE_DOT_GROUP.matcher(text).matches())
                                ? text.replace(".", "")
                                : text)
                        .replace(',', '.');
        if (!PLAIN.matcher(text).matches() || Double.parseDouble(text) > LARGEST) {
            throw wrong(column, "is not a number from 0 up");
        }
        return Double.valueOf(text);
    }

    Fault wrong(String column, String clause) {
        return wrong(column + " " + Words.quote(text(column)) + " " + clause);
    }

    Fault wrong(String clause) {
        return Fault.badInput(file + ", line " + row.line() + ": " + clause + ".");
    }
}
