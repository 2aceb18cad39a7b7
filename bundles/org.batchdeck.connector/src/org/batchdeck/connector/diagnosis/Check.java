package org.batchdeck.connector.diagnosis;

import java.time.Instant;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Shell;
import org.batchdeck.connector.transport.Transport;

/**
 * Something that a support bundle can hold. It only reads.
 *
 * @param id a group and a name, such as {@code scheduler/version}
 * @param source where its text comes from, such as a command line
 */
public record Check(String id, String title, String source, Function<Transport, Output> reader) {
    public static Check of(String id, String title, Call call) {
        return new Check(id, title, Shell.quote(call.arguments()), transport -> transport.ask(call));
    }

    /** The end of a file on the scheduler's machine. */
    public static Check ofFile(String id, String title, String source, Function<Transport, String> path) {
        return new Check(id, title, source, transport -> {
            Reading<String> tail = new ClusterFiles(transport).tail(path.apply(transport), Instant.now());
            String text = tail.value();
            if (text == null) {
                throw Fault.failed(String.valueOf(tail.failure()));
            }
            // Half a line may be a secret without the name that gives it away.
            return new Output(0, tail.partial() == null ? text : text.substring(text.indexOf('\n') + 1), "");
        });
    }

    public String group() {
        return id.substring(0, id.indexOf('/'));
    }
}
