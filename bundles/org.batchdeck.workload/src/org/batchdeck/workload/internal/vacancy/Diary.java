package org.batchdeck.workload.internal.vacancy;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.batchdeck.connector.model.Node;
import org.jspecify.annotations.Nullable;

/** What is free on one node over time, in seconds since the epoch. */
final class Diary {
    static final long NEVER = Long.MAX_VALUE;

    private final Node node;
    private final Amount installed;

    /** Each amount holds from its time until the next. */
    private final NavigableMap<Long, Amount> free = new TreeMap<>();

    /** So many tasks fit if they start at the time asked about, and also at any time before {@code until}. */
    record Room(Diary diary, int tasks, long until) {}

    Diary(Node node) {
        this.node = node;
        installed = Amount.share(node.installed(), 1, Amount.NONE);
        free.put(Long.MIN_VALUE, installed);
    }

    static long end(long from, @Nullable Long seconds) {
        return seconds == null ? NEVER : from + Math.max(1, seconds);
    }

    Node node() {
        return node;
    }

    Amount installed() {
        return installed;
    }

    /** Whether it could serve the need if it were empty. */
    boolean suits(Need need) {
        return need.tasksIn(installed) >= need.tasksPerNode() && node.features().containsAll(need.features());
    }

    void take(long from, long until, Amount amount) {
        if (from >= until || amount.equals(Amount.NONE)) {
            return;
        }
        free.put(from, free.floorEntry(from).getValue());
        if (until != NEVER) {
            free.put(until, free.floorEntry(until).getValue());
        }
        free.subMap(from, until)
                .entrySet()
                .forEach(step -> step.setValue(step.getValue().minus(amount)));
    }

    Room room(Need need, long start) {
        long end = end(start, need.seconds());
        int least = Integer.MAX_VALUE;
        long leastEnds = NEVER;
        for (Map.Entry<Long, Amount> step = free.floorEntry(start); step != null; ) {
            if (step.getKey() >= end) {
                return new Room(this, least, Math.min(leastEnds, step.getKey() - (end - start) + 1));
            }
            int tasks = tasksIn(step.getValue(), need);
            step = free.higherEntry(step.getKey());
            while (tasks == 0 && step != null && tasksIn(step.getValue(), need) == 0) {
                step = free.higherEntry(step.getKey());
            }
            if (tasks <= least) {
                least = tasks;
                leastEnds = step == null ? NEVER : step.getKey();
            }
            if (tasks == 0) {
                break;
            }
        }
        return new Room(this, least, leastEnds);
    }

    private int tasksIn(Amount amount, Need need) {
        int tasks = need.whole() && amount.cores() < installed.cores() ? 0 : need.tasksIn(amount);
        return tasks < need.tasksPerNode() ? 0 : tasks;
    }
}
