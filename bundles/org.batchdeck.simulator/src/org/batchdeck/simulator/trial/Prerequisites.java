package org.batchdeck.simulator.trial;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.text.Words;

/** The jobs of a forecast that wait for others to start or end. */
final class Prerequisites {
    private static final Pattern ON_START = Pattern.compile("after(\\+\\d+)?(,.*)?");
    private final Map<Event, Gate> gates = new HashMap<>();
    private final Map<String, Deque<Candidate>> throttled = new HashMap<>();
    private final Map<Candidate, Candidate> namesakes = new HashMap<>();

    /** @param job the id of a job or a whole array */
    private record Event(String job, boolean start) {}

    private static final class Gate {
        private int left;
        private final List<Candidate> behind = new ArrayList<>();
    }

    /** @param all in the order of their submission */
    Prerequisites(List<Candidate> all) {
        Map<String, Candidate> latest = new HashMap<>();
        for (Candidate one : all) {
            for (boolean start : one.waits() ? List.of(true, false) : List.of(false)) {
                eventsOf(one, start).forEach(event -> gates.computeIfAbsent(event, key -> new Gate()).left++);
            }
            if (latest.put(one.job.credentials().user() + "\n" + one.job.name(), one) instanceof Candidate earlier) {
                namesakes.put(one, earlier);
            }
        }
    }

    /** Has a blocked job wait for those that it depends on. Any that has left the queue has done its part. */
    void link(Candidate one) {
        List<String> names = new ArrayList<>();
        boolean either = false;
        for (JobDetails.Dependency dependency : one.job.details().asked().dependencies()) {
            String other = dependency.job().isEmpty() && namesakes.get(one) instanceof Candidate earlier
                    ? earlier.job.id()
                    : dependency.job().replace("_*", "");
            if (gates.get(new Event(
                            other, ON_START.matcher(dependency.condition()).matches()))
                    instanceof Gate gate) {
                if (dependency.condition().contains("notok")) {
                    one.obstacle = "It runs only if job " + other + " fails.";
                }
                either |= dependency.condition().endsWith("or another");
                gate.behind.add(one);
                names.add(other);
            }
        }
        if (!names.isEmpty()) {
            one.awaited = either ? 1 : names.size();
            one.assumptions.add("It follows " + (either ? "one of " : "") + (names.size() == 1 ? "job " : "jobs ")
                    + Words.some(names) + ".");
        } else if (one.reason().contains("Array")) {
            one.awaited = 1;
            one.assumptions.add("Its array runs no more tasks at once than now.");
            throttled
                    .computeIfAbsent(one.job.whole(), key -> new ArrayDeque<>())
                    .add(one);
        }
    }

    /** Gives the jobs that waited for nothing but this start, or end. */
    List<Candidate> freedBy(Candidate one, boolean start) {
        List<Candidate> nearer = new ArrayList<>();
        for (Event event : eventsOf(one, start)) {
            if (gates.get(event) instanceof Gate gate && --gate.left == 0) {
                nearer.addAll(gate.behind);
            }
        }
        if (!start && throttled.get(one.job.whole()) instanceof Deque<Candidate> tasks && !tasks.isEmpty()) {
            nearer.add(tasks.remove());
        }
        nearer.removeIf(other -> --other.awaited != 0 || other.obstacle != null);
        return nearer;
    }

    private static List<Event> eventsOf(Candidate one, boolean start) {
        return Stream.of(one.job.id(), one.job.whole())
                .distinct()
                .map(id -> new Event(id, start))
                .toList();
    }
}
