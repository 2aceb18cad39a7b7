package org.batchdeck.connector.slurm.internal.sacct;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;

/** The columns of a log, and what separates them. */
final class Layout {
    private final List<SacctField> fields;
    private final String separator;
    private final boolean quotesFreely;
    private final int[] columns = new int[Fact.values().length];

    /** @param quotedHeader whether the names stood in quotation marks, as they never do in sacct's own output */
    Layout(List<SacctField> fields, String separator, boolean quotedHeader) {
        this.fields = fields;
        this.separator = separator;
        quotesFreely = quotedHeader || List.of(",", ";", "\t").contains(separator);
        Arrays.fill(columns, -1);
        for (int column = size() - 1; column >= 0; column--) {
            Fact fact = fields.get(column).fact();
            if (fact != null) {
                columns[fact.ordinal()] = column;
            }
        }
    }

    List<SacctField> fields() {
        return fields;
    }

    String separator() {
        return separator;
    }

    int size() {
        return fields.size();
    }

    Kind kind(int column) {
        return fields.get(column).kind();
    }

    /** -1 when the log lacks it. */
    int column(Fact fact) {
        return columns[fact.ordinal()];
    }

    boolean has(Fact fact) {
        return column(fact) >= 0;
    }

    Fact id() {
        return has(Fact.JOB_ID) ? Fact.JOB_ID : Fact.JOB_ID_RAW;
    }

    /** The same, as {@code sacct -p} writes it. */
    Layout withTrailingSeparator() {
        return new Layout(
                Stream.concat(fields.stream(), Stream.of(SacctField.TRAILING)).toList(), separator, quotesFreely);
    }

    Cells split(String text) {
        if (text.indexOf('"') < 0) {
            return Cells.plain(text, separator, size());
        }
        Cells quoted = Cells.quoted(text, separator, size(), quotesFreely);
        if (quoted.size() == size()) {
            return quoted;
        }
        Cells plain = Cells.plain(text, separator, size());
        return plain.size() >= size() && !plain.get(0).startsWith("\"") ? plain : quoted;
    }

    /** Whether there is one cell for each column, with a job id in its place. */
    boolean isShapeOf(Cells cells) {
        return cells.size() == size() && holdsId(cells);
    }

    /** Whether these could be the first cells of a record, the last of them perhaps cut short. */
    boolean isBegunBy(Cells cells) {
        return cells.size() > 1
                && cells.size() <= size()
                && holdsId(cells)
                && IntStream.range(0, cells.size() - 1).allMatch(i -> kind(i).accepts(cells.get(i)));
    }

    /** @throws Fault when no attempt can be made from these columns */
    Layout usable() {
        if (!has(id())) {
            throw Fault.badInput("it has no JobID column, so its jobs cannot be told apart.");
        }
        if (!has(Fact.STATE) && !has(Fact.END)) {
            throw Fault.badInput("it has neither a State nor an End column, so nothing tells which jobs have ended.");
        }
        return this;
    }

    private boolean holdsId(Cells cells) {
        int column = column(id());
        return column >= 0 && column < cells.size() && JobIds.isId(cells.get(column));
    }
}
