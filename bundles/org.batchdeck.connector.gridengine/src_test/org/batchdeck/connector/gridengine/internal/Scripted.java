package org.batchdeck.connector.gridengine.internal;

import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;

/** A Grid Engine that gives each call the answer whose key its command line contains, and refuses the rest. */
final class Scripted implements Transport {
    static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");
    static final String LIST = "-s prs";

    private final Map<String, String> answers = new LinkedHashMap<>(Map.of("qrstat", "", "-s h", "<job_info/>"));
    final List<String> calls = new CopyOnWriteArrayList<>();
    final Session session = new GridEngineSession(
            new Profile("scripted", "gridengine", null), new Commands(this), InstantSource.fixed(NOW));

    Scripted answer(String key, String answer) {
        answers.put(key, answer);
        return this;
    }

    Scripted listing(String key, String... rows) {
        return answer(key, "<job_info><job_info>" + String.join("", rows) + "</job_info></job_info>");
    }

    static String row(int number, String state, int slots, String more) {
        return "<job_list><JB_job_number>%s</JB_job_number><state>%s</state><slots>%s</slots>%s</job_list>"
                .formatted(number, state, slots, more);
    }

    static String request(String name, String value) {
        return "<hard_request name='%s'>%s</hard_request>".formatted(name, value);
    }

    Snapshot read(Part<?>... parts) {
        return session.read(Set.of(parts));
    }

    List<Job> jobs() {
        return read(Part.JOBS).get(Part.JOBS);
    }

    @Override
    public <T> T read(Call call, Parser<T> parser) {
        String line = String.join(" ", call.arguments());
        calls.add(line);
        String key = answers.keySet().stream()
                .filter(line::contains)
                .max(Comparator.comparing(String::length))
                .orElseThrow(() -> Fault.failed(call.program() + " failed: denied."));
        try {
            return parser.parse(new StringReader(answers.get(key)));
        } catch (IOException e) {
            throw Fault.failed("The answer cannot be read", e);
        }
    }
}
