package org.batchdeck.connector.slurm.internal.credentials;

import java.io.BufferedReader;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * One cluster's accounting, as sacctmgr and the controller show it.
 *
 * @param config the controller's settings
 */
public record Accounting(Transport transport, Function<List<String>, Call> calls, Map<String, String> config) {
    static final String ROOT = "root";

    String cluster() {
        return setting("ClusterName");
    }

    String setting(String name) {
        return config.getOrDefault(name, "");
    }

    boolean exists() {
        return setting("AccountingStorageType").contains("slurmdbd");
    }

    /** @param what a word of AccountingStorageEnforce */
    boolean enforces(String what) {
        return Words.items(setting("AccountingStorageEnforce")).contains(what);
    }

    /** No other priority plugin adds up what has been used. */
    boolean countsUsage() {
        return setting("PriorityType").endsWith("multifactor");
    }

    /** Whether associations lose their usage over time. */
    boolean forgetsUsage() {
        return !setting("PriorityDecayHalfLife").matches("[-:0]+")
                || !setting("PriorityUsageResetPeriod").equalsIgnoreCase("NONE");
    }

    /** Why limits have no effect; null when they have. */
    @Nullable
    String unenforced() {
        return enforces("limits")
                ? null
                : "Slurm enforces no limit of an association or a QoS, as AccountingStorageEnforce lacks \"limits\".";
    }

    /** Gives each line of a list that has any columns. */
    void rows(Consumer<String> rows, String... subject) {
        lines(show(subject), line -> {
            if (line.indexOf('|') >= 0) {
                rows.accept(line);
            }
        });
    }

    String text(String... subject) {
        return transport.text(calls.apply(show(subject)));
    }

    void lines(List<String> command, Consumer<String> lines) {
        transport.read(calls.apply(command), output -> {
            BufferedReader reader = new BufferedReader(output, 1 << 16);
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                lines.accept(line);
            }
            return true;
        });
    }

    Call change(List<String> arguments) {
        return calls.apply(Stream.concat(Stream.of("sacctmgr", "--immediate"), arguments.stream())
                        .toList())
                .asPrivileged();
    }

    private static List<String> show(String... subject) {
        return Stream.concat(Stream.of("sacctmgr", "--noheader", "--parsable2", "show"), Stream.of(subject))
                .toList();
    }
}
