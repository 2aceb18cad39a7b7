package org.batchdeck.connector.command;

import java.util.Map;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a {@link Request}, for a command to mix in. */
public final class RequestOptions {
    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Start of the period: 2026-03-10, today, last-month, -7d.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "End of the period, which is not part of it.")
    private @Nullable String to;

    public Request request(Invocation invocation, Map<String, String> settings) {
        return new Request(invocation.clusters(), period(invocation), invocation.zone(), settings);
    }

    public Period period(Invocation invocation) {
        return Period.parse(from, to, invocation.zone());
    }
}
