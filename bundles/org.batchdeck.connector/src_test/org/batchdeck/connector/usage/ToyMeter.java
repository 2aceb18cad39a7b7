package org.batchdeck.connector.usage;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.transport.Transport;

/** A scheduler whose running jobs, figures and clock a test sets. */
final class ToyMeter implements Meter, Driver, InstantSource {
    static final Instant START = Instant.parse("2026-03-10T08:00:00Z");

    final List<List<String>> calls = new ArrayList<>();
    List<Job> jobs = List.of();
    Function<Job, List<Step>> steps = job -> List.of(cpu("batch", seconds()));
    Duration refresh = Duration.ZERO;
    Duration slowness = Duration.ZERO;
    Instant now = START;

    static Job job(String id, int nodes, Instant start) {
        return new Job(
                id,
                "toy",
                JobState.RUNNING,
                "R",
                new Credentials("u", null, null, null, null),
                new Resources(16, nodes, 0, null),
                new JobTimes(start, start, start, null, 0L, null),
                new Standing(null, null, null, 0, null),
                "n1",
                Map.of());
    }

    static Step cpu(String id, double total) {
        return new Step(id, "n1", 1, Map.of(JobGauge.CPU, total, JobGauge.MEMORY, 100.0));
    }

    double seconds() {
        return Duration.between(START, now).toMillis() / 1000.0;
    }

    void pass(double seconds) {
        now = now.plusMillis(Math.round(seconds * 1000));
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public String name() {
        return "toy";
    }

    @Override
    public String id() {
        return "toy";
    }

    @Override
    public String title() {
        return "Toy";
    }

    @Override
    public int jobsPerCall() {
        return 10;
    }

    @Override
    public Duration refresh() {
        return refresh;
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH);
    }

    @Override
    public Map<String, List<Step>> read(List<Job> asked) {
        calls.add(asked.stream().map(Job::id).toList());
        Map<String, List<Step>> answer = asked.stream().collect(Collectors.toMap(Job::id, steps));
        now = now.plus(slowness);
        return answer;
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return new Session() {
            @Override
            public Snapshot read(Set<Part<?>> parts) {
                return Snapshot.EMPTY.with(Part.JOBS, Reading.of(jobs, Instant.now()));
            }

            @Override
            public Optional<Meter> meter() {
                return Optional.of(ToyMeter.this);
            }
        };
    }
}
