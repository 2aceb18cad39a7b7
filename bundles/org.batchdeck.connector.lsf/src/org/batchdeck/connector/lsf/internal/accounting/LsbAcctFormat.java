package org.batchdeck.connector.lsf.internal.accounting;

import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.LineRecords;
import org.osgi.service.component.annotations.Component;

/** LSF's lsb.acct, and its archives lsb.acct.1 and so on. */
@Component(service = LogFormat.class)
public final class LsbAcctFormat implements LogFormat {
    private static final Pattern OWN = Pattern.compile("\"(JOB_FINISH|JOB_RESIZE|EVENT_ADRSV_FINISH)\"\\s+\"\\d");
    private static final Pattern ANY = Pattern.compile("\"[A-Z_\\d]+\"\\s+\"\\d");

    @Override
    public String id() {
        return "lsb.acct";
    }

    @Override
    public boolean recognizes(String head, Options options) {
        return LineRecords.any(head, line -> OWN.matcher(line).lookingAt());
    }

    @Override
    public void read(Reader log, Options options, Sink sink) throws IOException {
        LineRecords.read(log, sink, line -> {
            if (line.text().startsWith("\"JOB_FINISH\"")) {
                JobFinish.read(line, sink);
            } else if (line.text().startsWith("\"JOB_RESIZE\"")) {
                sink.note(
                        "Some jobs were resized while they ran; each counts at its last size, or its first if that is larger.");
            } else if (!ANY.matcher(line.text()).lookingAt()) {
                throw BadValue.not("a record, which starts like \"JOB_FINISH\" \"10.1\"", line.text());
            }
        });
    }
}
