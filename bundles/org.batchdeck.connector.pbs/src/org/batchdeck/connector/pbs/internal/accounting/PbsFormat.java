package org.batchdeck.connector.pbs.internal.accounting;

import java.io.IOException;
import java.io.Reader;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.log.LineRecords;
import org.osgi.service.component.annotations.Component;

/** The daily files in server_priv/accounting. */
@Component(service = LogFormat.class)
public final class PbsFormat implements LogFormat {
    @Override
    public String id() {
        return "pbs";
    }

    @Override
    public boolean recognizes(String head, Options options) {
        return LineRecords.any(head, Entry::begins);
    }

    @Override
    public void read(Reader log, Options options, Sink sink) throws IOException {
        LineRecords.read(log, sink, new Endings(sink, options.zone()));
    }
}
