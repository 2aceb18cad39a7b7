package org.batchdeck.workload.internal.vacancy;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;

/**
 * Finds when and where resources are free, if each running job lasts to its limit and nodes that are out of service stay
 * so. Waiting jobs count only once they are {@linkplain #book booked}. For one thread.
 */
public final class Vacancies {
    /** The parts that it reads. It can do without the reservations, which not every scheduler has. */
    public static final Set<Part<?>> PARTS = Set.of(Part.NODES, Part.JOBS, Part.RESERVATIONS);

    private static final Set<NodeState> IN_SERVICE =
            Set.of(NodeState.IDLE, NodeState.MIXED, NodeState.ALLOCATED, NodeState.ASLEEP);

    private final Map<String, Diary> diaries = new LinkedHashMap<>();
    private final Map<String, List<Diary>> byQueue = new HashMap<>();
    private final long now;
    private long effort;

    private record Place(
            long start, List<Diary.Room> rooms, @Nullable String queue) {}

    private Vacancies(Snapshot snapshot, ZonedDateTime now, Predicate<Reservation> counted) {
        this.now = now.toEpochSecond();
        for (Node node : snapshot.get(Part.NODES)) {
            if (IN_SERVICE.contains(node.state())) {
                Diary diary = new Diary(node);
                diaries.put(node.name(), diary);
                node.queues()
                        .forEach(queue -> byQueue.computeIfAbsent(queue, any -> new ArrayList<>())
                                .add(diary));
            }
        }
        snapshot.get(Part.JOBS);
        Bookings.enterJobs(snapshot.reading(Part.JOBS).orElseThrow(), diaries, this.now);
        snapshot.find(Part.RESERVATIONS).orElse(List.of()).stream()
                .filter(reservation -> reservation.state() != ReservationState.ENDED && counted.test(reservation))
                .forEach(reservation -> Bookings.enter(reservation, diaries, now));
    }

    /**
     * @param now in the zone whose days repeating reservations follow
     * @throws Fault when the nodes or the jobs are unknown
     */
    public static Vacancies of(Snapshot snapshot, ZonedDateTime now) {
        return of(snapshot, now, reservation -> true);
    }

    /** @param counted the reservations that are in the way: not, say, the one that is being moved */
    public static Vacancies of(Snapshot snapshot, ZonedDateTime now, Predicate<Reservation> counted) {
        return new Vacancies(snapshot, now, counted);
    }

    /** The earliest vacancy that starts at this time or later, and not in the past. */
    public Vacancy earliest(Need need, Instant from) {
        Optional<Place> place = place(need, from);
        if (place.isPresent()) {
            List<String> hosts = place.get().rooms.stream()
                    .map(room -> room.diary().node().name())
                    .sorted(NaturalOrder::compare)
                    .toList();
            return new Vacancy.Found(Instant.ofEpochSecond(place.get().start), hosts, place.get().queue);
        }
        boolean possible = queues(need)
                .anyMatch(queue -> suitable(need, queue).stream()
                                .mapToLong(diary -> worth(need, need.tasksIn(diary.installed())))
                                .sum()
                        >= goal(need));
        return new Vacancy.Unknown(
                possible
                        ? "The nodes that would do are taken by jobs or reservations with no known end, or are never free for so long."
                        : "The nodes in service do not have that much of what is asked for.");
    }

    /** Takes the earliest vacancy away from later searches, and gives its start. */
    Optional<Instant> book(Need need, Instant from) {
        return place(need, from).map(place -> {
            for (Diary.Room room : place.rooms) {
                room.diary()
                        .take(
                                place.start,
                                Diary.end(place.start, need.seconds()),
                                need.whole() ? room.diary().installed() : need.takenBy(room.tasks()));
            }
            return Instant.ofEpochSecond(place.start);
        });
    }

    /** How often a node has been looked at so far: a measure of time that is the same on every machine. */
    long effort() {
        return effort;
    }

    private Optional<Place> place(Need need, Instant from) {
        return queues(need)
                .flatMap(queue -> sweep(need, queue, Math.max(now, from.getEpochSecond())).stream())
                .min(Comparator.comparingLong(Place::start));
    }

    /** Moves on from one time at which a node's room changes to the next, until all the rooms together are enough. */
    private Optional<Place> sweep(Need need, Optional<String> queue, long from) {
        PriorityQueue<Diary.Room> rooms = new PriorityQueue<>(Comparator.comparingLong(Diary.Room::until));
        List<Diary> due = suitable(need, queue);
        long sum = 0;
        for (long start = from;
                start != Diary.NEVER;
                start = rooms.isEmpty() ? Diary.NEVER : rooms.peek().until()) {
            while (!rooms.isEmpty() && rooms.peek().until() == start) {
                sum -= worth(need, rooms.peek().tasks());
                due.add(rooms.remove().diary());
            }
            for (Diary diary : due) {
                Diary.Room room = diary.room(need, start);
                sum += worth(need, room.tasks());
                rooms.add(room);
            }
            effort += due.size();
            due.clear();
            if (sum >= goal(need)) {
                return Optional.of(new Place(start, choose(need, rooms), queue.orElse(null)));
            }
        }
        return Optional.empty();
    }

    /** The tightest fits, or the fewest nodes where no one node is enough, which leaves the most for others. */
    private static List<Diary.Room> choose(Need need, Collection<Diary.Room> rooms) {
        int wanted = need.nodeCount() > 0 ? need.tasksPerNode() : need.tasks();
        PriorityQueue<Diary.Room> best =
                new PriorityQueue<>(Comparator.<Diary.Room>comparingInt(room -> -Math.min(room.tasks(), wanted))
                        .thenComparingInt(Diary.Room::tasks)
                        .thenComparing(room -> room.diary().node().name()));
        rooms.stream().filter(room -> room.tasks() > 0).forEach(best::add);
        List<Diary.Room> chosen = new ArrayList<>();
        for (long left = goal(need);
                left > 0;
                left -= worth(need, chosen.getLast().tasks())) {
            Diary.Room room = best.remove();
            chosen.add(new Diary.Room(
                    room.diary(), need.nodeCount() > 0 ? wanted : (int) Math.min(left, room.tasks()), room.until()));
        }
        return chosen;
    }

    private List<Diary> suitable(Need need, Optional<String> queue) {
        Set<String> named = Set.copyOf(need.hosts());
        Collection<Diary> all = queue.isEmpty() ? diaries.values() : byQueue.getOrDefault(queue.get(), List.of());
        effort += all.size();
        return all.stream()
                .filter(diary -> (named.isEmpty() || named.contains(diary.node().name())) && diary.suits(need))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static Stream<Optional<String>> queues(Need need) {
        return need.queues().isEmpty()
                ? Stream.of(Optional.empty())
                : need.queues().stream().map(Optional::of);
    }

    /** In nodes if it counts those, and else in tasks. */
    private static long goal(Need need) {
        return need.nodeCount() > 0 ? need.nodeCount() : need.tasks();
    }

    private static long worth(Need need, int tasks) {
        return need.nodeCount() > 0 ? Math.min(1, tasks) : tasks;
    }
}
