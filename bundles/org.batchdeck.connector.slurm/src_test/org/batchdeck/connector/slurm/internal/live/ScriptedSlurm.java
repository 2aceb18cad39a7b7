package org.batchdeck.connector.slurm.internal.live;

import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;

/** Answers like a Slurm that the test bed cannot be: a newer one, or one with a backup controller. */
final class ScriptedSlurm implements Transport {
    final List<Call> calls = new ArrayList<>();
    final Map<String, String> answers = new HashMap<>(Map.of(
            "scontrol ping", "Slurmctld(primary) at one is UP\n",
            "scontrol show config", "SLURM_VERSION = 25.05.1\nClusterName = c\n",
            "squeue --me", "users       = 1000\n"));

    /** The rows of squeue, by field; what a row lacks is printed as "N/A". */
    final List<Map<String, String>> rows = new ArrayList<>();

    Instant now = Instant.ofEpochSecond(1_800_000_000);
    final Session session = new SlurmSession(new Commands(this), () -> now);

    <T> Reading<T> read(Part<T> part) {
        return session.read(Set.of(part)).reading(part).orElseThrow();
    }

    long count(String words) {
        return calls.stream()
                .filter(call -> String.join(" ", call.arguments()).contains(words))
                .count();
    }

    @Override
    public <T> T read(Call call, Parser<T> parser) {
        calls.add(call);
        String line = String.join(" ", call.arguments());
        String output = answers.keySet().stream()
                .filter(line::contains)
                .findFirst()
                .map(answers::get)
                .orElseGet(() -> listing(call));
        try {
            return parser.parse(new StringReader(output));
        } catch (IOException e) {
            throw Fault.failed("The answer cannot be read", e);
        }
    }

    private String listing(Call call) {
        String format = call.arguments().getLast();
        if (!format.startsWith("--Format=")) {
            throw Fault.failed(call.program() + " failed.");
        }
        StringBuilder output = new StringBuilder();
        for (Map<String, String> row : rows) {
            for (String field : format.substring("--Format=".length()).split(",")) {
                String[] nameAndMark = field.split(":");
                output.append(row.getOrDefault(nameAndMark[0], "N/A")).append(nameAndMark[1]);
            }
            output.append('\n');
        }
        return output.toString();
    }
}
