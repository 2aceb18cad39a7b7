package org.batchdeck.connector.slurm.internal.sacct;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.driver.LogFormat;

/** Takes records that came in another form, written out as sacct prints them, so that they mean the same. */
public final class Transcript {
    private static final String SEPARATOR = "\0";

    private final Layout layout;
    private final Attempts attempts;

    /** @param columns names of sacct's fields; times are seconds since 1970 */
    public Transcript(List<String> columns, LogFormat.Sink sink) {
        layout = new Layout(columns.stream().map(SacctField::named).toList(), SEPARATOR, false);
        attempts = new Attempts(sink, new Stamps(ZoneOffset.UTC, new TimeSpellings(List.of())));
    }

    /** @param cells by column; one that is left out is empty */
    public void add(long line, Map<String, String> cells) {
        StringBuilder text = new StringBuilder();
        for (SacctField field : layout.fields()) {
            text.append(cells.getOrDefault(field.title(), "").replace(SEPARATOR, ""))
                    .append(SEPARATOR);
        }
        attempts.accept(new Row(layout, Cells.plain(text.toString(), SEPARATOR, layout.size() + 1), line));
    }

    public void finish() {
        attempts.finish();
    }
}
