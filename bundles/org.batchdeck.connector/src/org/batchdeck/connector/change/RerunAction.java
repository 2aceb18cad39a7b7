package org.batchdeck.connector.change;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;

/** Puts jobs that have ended back into the queue, which works only while the scheduler still remembers them. */
public record RerunAction(List<String> items) implements Action {
    public static final String KIND = "job rerun";

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public String describe() {
        return "Requeue ended " + Words.named("job", items);
    }

    @Override
    public RerunAction only(List<String> some) {
        return new RerunAction(some);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.JOBS);
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        return queuedIn(before).stream()
                .collect(Collectors.toMap(id -> id, id -> new Result(Result.Verdict.UNCHANGED, "It is in the queue.")));
    }

    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        return Optional.of(queuedIn(after));
    }

    private Set<String> queuedIn(Snapshot snapshot) {
        Set<String> wanted = new HashSet<>(items);
        return snapshot.get(Part.JOBS).stream()
                .filter(job -> !job.state().ended() && wanted.contains(job.id()))
                .map(Job::id)
                .collect(Collectors.toSet());
    }
}
