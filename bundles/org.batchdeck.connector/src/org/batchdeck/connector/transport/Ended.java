package org.batchdeck.connector.transport;

import java.io.IOException;
import java.util.concurrent.Future;
import org.batchdeck.connector.Fault;

/** A program that has ended, and what a parser made of its output. */
record Ended<T>(int status, Future<T> parsed, String errors) {

    /** @throws Fault when the program or the parser failed */
    T value(String program) {
        if (status != 0) {
            throw failure(program + " failed");
        }
        if (parsed.state() == Future.State.FAILED) {
            Throwable thrown = parsed.exceptionNow();
            throw thrown instanceof Fault fault
                    ? fault
                    : Fault.failed("The answer of " + program + " cannot be read", thrown);
        }
        return parsed.resultNow();
    }

    Fault failure(String what) {
        // The last line is the verdict; those before it are usually warnings.
        return errors.isBlank()
                ? Fault.failed(what + " with exit status " + status + ".")
                : Fault.failed(
                        what, new IOException(errors.strip().lines().toList().getLast()));
    }
}
