package org.batchdeck.connector.slurm.internal.live;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;

/** Calls Slurm's commands so that the user's environment can neither filter nor reshape their answers. */
record Commands(Transport transport) {
    /** For a question that a healthy daemon answers at once. */
    static final Duration BRIEF = Duration.ofSeconds(20);

    /** For a list that may have a million rows. */
    static final Duration LONG = Duration.ofMinutes(2);

    /** With no TZ, the C library looks at /etc/localtime for every time that is printed. */
    private static final Map<String, String> ENVIRONMENT =
            Map.of("SLURM_TIME_FORMAT", "%s", "TZ", "UTC0", "LC_ALL", "C");

    private static final List<String> CLEARED = List.of(
            "SQUEUE_",
            "SINFO_",
            "SACCT_",
            "SSTAT_",
            "SACCTMGR_",
            "SCONTROL_",
            "SCANCEL_",
            "SPRIO_",
            "SLURM_CLUSTERS",
            "SLURM_BITSTR_LEN");

    static Call call(Duration limit, List<String> arguments) {
        return new Call(arguments, ENVIRONMENT, CLEARED, limit);
    }

    /** Reads behind the connection's privilege prefix, if it has one. */
    Commands privileged() {
        return new Commands(new Transport() {
            @Override
            public <T> T read(Call call, Parser<T> parser) {
                return transport.read(call.asPrivileged(), parser);
            }
        });
    }

    String text(String... arguments) {
        return transport.text(call(BRIEF, List.of(arguments)));
    }

    /** For a question that Slurm may refuse. */
    Output ask(boolean privileged, String... arguments) {
        Call call = call(BRIEF, List.of(arguments));
        return transport.ask(privileged ? call.asPrivileged() : call);
    }

    /** Runs squeue for the fields of an enum, and gives each row to the consumer as it arrives. */
    <F extends Enum<F> & Listing.Named> void list(Class<F> fields, Consumer<Listing<F>> rows, String... arguments) {
        Listing<F> listing = new Listing<>(fields);
        List<String> all = new ArrayList<>(List.of(arguments));
        // In a federation, --local keeps the other clusters' rows out of this one's figures.
        all.addAll(List.of("--all", "--local", "--noheader", "--noconvert", "--Format=" + listing.format()));
        transport.read(call(LONG, all), output -> listing.read(output, rows));
    }

    /** Gives each row of an answer with bars between its cells, none of which is free text. A line with none is a wrapper's greeting. */
    void table(int cells, Consumer<String[]> rows, String... arguments) {
        transport.read(call(LONG, List.of(arguments)), output -> {
            BufferedReader lines = new BufferedReader(output);
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String[] row = line.split("\\|", -1);
                if (row.length == cells) {
                    rows.accept(row);
                } else if (row.length > 1) {
                    throw new IOException(Words.quote(line) + " is not in the format asked for");
                }
            }
            return cells;
        });
    }
}
