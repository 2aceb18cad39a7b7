package org.batchdeck.connector.slurm.internal.sacct;

import java.io.IOException;
import java.io.Reader;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.log.Lines;
import org.osgi.service.component.annotations.Component;

/** The output of {@code sacct --parsable2}, as it was written or as a spreadsheet saved it. */
@Component(service = LogFormat.class)
public final class SacctFormat implements LogFormat {
    private static final int HEAD = 1 << 16;

    @Override
    public String id() {
        return "sacct";
    }

    @Override
    public boolean recognizes(String head, Options options) {
        try {
            return Opening.of(head.lines().toList(), options.columns()).isPresent();
        } catch (Fault unreadable) {
            // Reading it will say why.
            return true;
        }
    }

    @Override
    public void read(Reader log, Options options, Sink sink) throws IOException {
        Lines lines = new Lines(log);
        List<String> head = head(lines);
        Opening opening = Opening.of(head, options.columns())
                .orElseThrow(() -> Fault.badInput("it has neither a header of sacct's field names nor Open XDMoD's"
                        + " layout; run sacct with -P, or name the columns."));
        boolean headed = opening.headerLine() > 0;
        if (headed && !options.columns().isEmpty() && !agree(opening.layout(), options.columns())) {
            sink.note("The file has a header, which was used instead of the column list.");
        }
        boolean xdmod = !headed && options.columns().isEmpty();
        ZoneId zone = Objects.requireNonNullElse(options.zone(), xdmod ? ZoneOffset.UTC : ZoneId.systemDefault());
        Stamps stamps = new Stamps(zone, new TimeSpellings(head));
        Attempts attempts = new Attempts(sink, stamps);
        new Records(lines, opening, attempts).readAll();
        attempts.finish();
        if (options.zone() == null && stamps.zoneUsed()) {
            sink.note("Times were read as "
                    + (xdmod ? "UTC, which Open XDMoD's command sets" : zone.getId() + ", this machine's zone")
                    + "; if sacct ran in another zone, undo the import and name that one.");
        }
    }

    private static boolean agree(Layout header, List<String> columns) {
        return header.fields().stream()
                .filter(field -> field.kind() != Kind.NOTHING)
                .toList()
                .equals(Opening.fields(columns));
    }

    private static List<String> head(Lines lines) throws IOException {
        List<String> head = new ArrayList<>();
        int length = 0;
        for (Lines.Line line = lines.peek(0); line != null && length < HEAD; line = lines.peek(head.size())) {
            head.add(line.text());
            length += line.text().length() + 1;
        }
        return head;
    }
}
