package org.batchdeck.connector.change;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.text.Words;

/** Lets queues use their broken slots again. If the cause is still there, the next job breaks them anew. */
public record ClearErrorAction(List<String> items) implements Action {
    public static final String KIND = "queue clear-error";

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public Set<Permission> permissions(String user, Snapshot before) {
        return Set.of(Permission.QUEUE_STATE);
    }

    @Override
    public String describe() {
        return "Clear the error of " + Words.named("queue", items);
    }

    @Override
    public ClearErrorAction only(List<String> some) {
        return new ClearErrorAction(some);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.QUEUES);
    }

    @Override
    public List<String> warnings(Snapshot before) {
        return List.of("Unless the cause is mended, the next job brings the error back.");
    }

    /** The slots of nodes that do not answer count as broken too, and stay so. */
    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        return Optional.of(items.stream()
                .filter(name -> broken(after, name) < Math.max(1, broken(before, name)))
                .collect(Collectors.toSet()));
    }

    private static long broken(Snapshot snapshot, String name) {
        return snapshot.get(Part.QUEUES).stream()
                .filter(queue -> queue.name().equals(name))
                .mapToLong(queue -> queue.slots() instanceof Queue.SlotCounts slots ? slots.error() : 0)
                .sum();
    }
}
