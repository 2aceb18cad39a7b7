package org.batchdeck.resources.internal.control;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Snapshot;

/**
 * The queues that were stopped in order to pause a scheduler that has no switch of its own.
 *
 * @param queues by name
 */
public record Pause(Map<String, Stop> queues) {
    static final Pause NONE = new Pause(Map.of());

    /** @param was what the queue is to be again */
    public record Stop(QueueState was, String person, Instant time) {
        /** It takes jobs if it did before, and starts none. */
        QueueState left() {
            return was == QueueState.OPEN ? QueueState.STOPPED : QueueState.CLOSED;
        }
    }

    public Pause {
        queues = Collections.unmodifiableMap(new TreeMap<>(queues));
    }

    static Document<Pause> document(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "pause", Pause.class, 1, NONE);
    }

    static boolean starts(QueueState state) {
        return state == QueueState.OPEN || state == QueueState.DRAINING;
    }

    /** What pausing these would change. */
    static Pause of(List<Queue> all, String person, Instant time) {
        return new Pause(all.stream()
                .filter(queue -> starts(queue.state()))
                .collect(Collectors.toMap(Queue::name, queue -> new Stop(queue.state(), person, time))));
    }

    List<String> names() {
        return List.copyOf(queues.keySet());
    }

    Pause only(Collection<String> some) {
        Map<String, Stop> kept = new HashMap<>(queues);
        kept.keySet().retainAll(new HashSet<>(some));
        return new Pause(kept);
    }

    Pause with(Pause later) {
        Map<String, Stop> all = new HashMap<>(queues);
        all.putAll(later.queues);
        return new Pause(all);
    }

    /** An entry that another pause has written since stays. */
    Pause without(Pause done) {
        Map<String, Stop> rest = new HashMap<>(queues);
        done.queues.forEach(rest::remove);
        return new Pause(rest);
    }

    /** Those that are still as it left them. */
    Pause holding(Snapshot snapshot) {
        return whose(snapshot, Stop::left);
    }

    /** Those that are as it found them. */
    Pause unstopped(Snapshot snapshot) {
        return whose(snapshot, Stop::was);
    }

    private Pause whose(Snapshot snapshot, Function<Stop, QueueState> state) {
        return only(snapshot.get(Part.QUEUES).stream()
                .filter(queue -> queues.get(queue.name()) instanceof Stop stop && state.apply(stop) == queue.state())
                .map(Queue::name)
                .toList());
    }
}
