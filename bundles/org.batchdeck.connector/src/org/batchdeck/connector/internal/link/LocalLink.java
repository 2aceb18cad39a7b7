package org.batchdeck.connector.internal.link;

import java.io.IOException;
import java.util.List;
import org.batchdeck.connector.Fault;

/** This machine. */
public final class LocalLink implements Link {
    @Override
    public String place() {
        return "this machine";
    }

    @Override
    public Pipes start(List<String> command) {
        try {
            return Pipes.of(new ProcessBuilder(command).start());
        } catch (IOException e) {
            throw Fault.failed("A shell cannot be started", e);
        }
    }
}
