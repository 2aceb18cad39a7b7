package org.batchdeck.connector.transport;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import org.batchdeck.connector.Fault;

/** Runs programs where the scheduler's commands are. Several threads may call at once. */
public interface Transport extends AutoCloseable {

    /** Turns a program's output into a value as it arrives. */
    @FunctionalInterface
    interface Parser<T> {
        T parse(Reader output) throws IOException;
    }

    /**
     * Runs a program and parses its standard output.
     *
     * @throws Fault when it cannot start, passes its limit or exits with an error, whatever the parser made of it
     */
    <T> T read(Call call, Parser<T> parser);

    /** The whole output, for short answers. */
    default String text(Call call) {
        return read(call, output -> {
            StringWriter text = new StringWriter();
            output.transferTo(text);
            return text.toString();
        });
    }

    /**
     * Runs a program that changes nothing, and whose exit status and complaints are part of its answer.
     *
     * @throws Fault when it cannot start, or passes its limit
     */
    default Output ask(Call call) {
        return new Output(0, text(call), "");
    }

    /**
     * Runs a program that changes something. It is started at most once, whatever happens to the link.
     *
     * @throws Fault when it has certainly not started
     * @throws Unfinished when it may have
     */
    default Output run(Call call) throws Unfinished {
        throw Fault.failed("This connection cannot change anything.");
    }

    @Override
    default void close() {}
}
