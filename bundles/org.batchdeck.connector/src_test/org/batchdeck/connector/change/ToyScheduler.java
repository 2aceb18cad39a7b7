package org.batchdeck.connector.change;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Unfinished;

/** Holds jobs in memory, and misbehaves on request as real schedulers do. One command touches one job. */
final class ToyScheduler implements Driver, Session {
    final Map<String, String> holds = new TreeMap<>(Map.of("1", "", "2", "", "3", "ByOwner"));
    final List<String> ran = new ArrayList<>();
    /** By job id: "lie", "complain", "leave" (the queue), "drop" (the link, after acting) or "vanish" (the scheduler, after acting). */
    final Map<String, String> tricks = new HashMap<>();

    String usualHold = "ByOperator";
    Transport given;
    private boolean gone;

    @Override
    public String id() {
        return "toy";
    }

    @Override
    public String title() {
        return "Toy";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH);
    }

    @Override
    public Optional<String> whyNot(String kind) {
        return Set.of("job hold", "job release").contains(kind) ? Optional.empty() : Driver.super.whyNot(kind);
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        given = transport;
        return this;
    }

    @Override
    public Snapshot read(Set<Part<?>> parts) {
        if (gone) {
            throw Fault.failed("The toy is gone.");
        }
        return Snapshot.EMPTY.with(
                Part.JOBS,
                Reading.of(holds.keySet().stream().map(id -> job(id, null)).toList(), Instant.EPOCH));
    }

    @Override
    public Plan plan(Action action, Snapshot before) {
        JobAction jobs = (JobAction) action;
        String hold = jobs.verb() == JobVerb.RELEASE ? "" : jobs.argument().isEmpty() ? usualHold : jobs.argument();
        return new Plan(
                action.items().stream()
                        .map(id -> new Plan.Step(Call.of("set", id, hold), List.of(id)))
                        .toList(),
                List.of());
    }

    @Override
    public Output perform(Call call, Transport transport) throws Unfinished {
        String id = call.arguments().get(1);
        String trick = tricks.getOrDefault(id, "");
        ran.add(id);
        if (!trick.equals("lie")) {
            holds.put(id, call.arguments().get(2));
        }
        if (trick.equals("leave")) {
            holds.remove(id);
        }
        gone = trick.equals("vanish") || trick.equals("drop");
        if (trick.equals("drop")) {
            throw new Unfinished("The link dropped.");
        }
        return trick.equals("complain") ? new Output(1, "", "error: job " + id) : new Output(0, "", "");
    }

    Job limitedTo(long seconds) {
        return job("1", seconds);
    }

    private Job job(String id, Long limit) {
        String hold = holds.get(id);
        Standing standing =
                new Standing(hold.isEmpty() ? Eligibility.ELIGIBLE : Eligibility.HELD, hold, null, null, null);
        return new Job(
                id,
                "",
                JobState.PENDING,
                "",
                new Credentials(null, null, null, null, null),
                new Resources(1, 1, 0, null),
                new JobTimes(null, null, null, null, null, limit),
                standing,
                null,
                Map.of());
    }
}
