package org.batchdeck.connector.gridengine.internal.accounting;

import java.io.IOException;
import java.io.Reader;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.gridengine.internal.live.Demands;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.LineRecords;
import org.batchdeck.connector.log.Lines;
import org.batchdeck.connector.model.Attempt;
import org.osgi.service.component.annotations.Component;

/** The accounting file of Grid Engine, Univa and Altair Grid Engine, and Open Cluster Scheduler. */
@Component(service = LogFormat.class)
public final class AccountingFormat implements LogFormat {
    @Override
    public String id() {
        return "gridengine";
    }

    @Override
    public boolean recognizes(String head, Options options) {
        boolean justStarted =
                head.startsWith("# Version: ") && head.lines().allMatch(line -> line.isBlank() || line.startsWith("#"));
        return justStarted
                || LineRecords.any(
                        head,
                        line -> line.startsWith("{")
                                // The reporting file has the same fields, also for jobs that still run, under a "type".
                                ? line.contains("\"job_number\"")
                                        && line.contains("\"qname\"")
                                        && !line.contains("\"type\"")
                                : ColonEntries.looksLikeOne(line));
    }

    @Override
    public void read(Reader log, Options options, Sink sink) throws IOException {
        Accounting accounting = new Accounting(new Demands());
        LineRecords.read(log, sink, new LineRecords() {
            private String previous = "";

            @Override
            public void accept(Lines.Line line) {
                if (!line.ended() && isShorter(line.text(), previous)) {
                    throw new BadValue("it has fewer fields than the one before");
                }
                Attempt attempt = accounting.attempt(line.text());
                previous = line.text();
                if (attempt == null) {
                    sink.skipped(Skip.STEP);
                } else {
                    sink.attempt(attempt);
                }
            }
        });
    }

    private static boolean isShorter(String line, String previous) {
        return !line.startsWith("{")
                && ColonEntries.fieldsAfterCategory(line) < ColonEntries.fieldsAfterCategory(previous);
    }
}
