package org.batchdeck.resources.internal.occupancy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Track;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.Test;

/** Times are in hours; it is now 10. Node a has 8 cores and is in queue q; node b has 16. */
class OccupancyTest {
    private static final long HOUR = 3600;
    private static final Credentials ANA = new Credentials("ana", null, null, "q", null);

    @Test
    void aJobIsThereOnceWhetherTheStoreOrTheQueueHasIt() {
        List<Occupant> all = Occupants.jobs(
                List.of(
                        attempt("running", JobState.RUNNING, 5, 9, "a", 8),
                        attempt("gone", JobState.RUNNING, 5, 9, "a", 8),
                        attempt("ended", JobState.COMPLETED, 1, 2, "a", 8),
                        attempt("resized", JobState.REQUEUED, 1, 4, "a", 8),
                        attempt("later", JobState.COMPLETED, 11, 12, "a", 8)),
                List.of(
                        job("running", JobState.RUNNING, 5, 12, "a", 8, null),
                        job("ended", JobState.COMPLETED, 1, 2, "a", 8, null),
                        job("resized", JobState.RUNNING, 1, 12, "a", 4, null),
                        job("overdue", JobState.RUNNING, 1, 3, "a", 4, null),
                        job("planned", JobState.PENDING, 12, 14, "b", 4, null)),
                at(10));
        assertThat(all)
                .extracting(Occupant::id, one -> one.from() / HOUR, one -> one.to() / HOUR, Occupant::hosts)
                .containsExactlyInAnyOrder(
                        tuple("gone", 5L, 9L, List.of("a")),
                        tuple("ended", 1L, 2L, List.of("a")),
                        tuple("resized", 1L, 4L, List.of("a")),
                        tuple("resized", 4L, 12L, List.of("a")),
                        tuple("running", 5L, 12L, List.of("a")),
                        tuple("overdue", 1L, 10L, List.of("a")),
                        tuple("planned", 12L, 14L, List.of("b")));
    }

    @Test
    void aReservationHasEachShapeForTheTimeThatItHadIt() {
        Reservation small = reservation(1, 20, "a", 8, Map.of());
        Reservation large = reservation(1, 20, "a,b", 24, Map.of());
        List<Recordings.Change> changes = List.of(
                change(6, small, large),
                change(3, reservation(1, 15, "a", 8, Map.of()), small),
                change(0, reservation(30, 40, "b", 16, Map.of()), null));
        assertThat(Occupants.reservations(changes, List.of(held(large))))
                .extracting(one -> one.from() / HOUR, one -> one.to() / HOUR, Occupant::cores)
                .containsExactly(tuple(1L, 6L, 8), tuple(6L, 20L, 24));
    }

    @Test
    void aJobInsideAReservationCountsOnce() {
        Occupancy all = occupancy(
                NodeState.MIXED,
                List.of(attempt("1", JobState.COMPLETED, 0, 5, "b", 2)),
                List.of(
                        job("2", JobState.RUNNING, 5, 15, "b", 4, "r"),
                        job("3", JobState.RUNNING, 5, 15, "b", 6, null),
                        job("4", JobState.PENDING, 15, 20, null, 3, "r")),
                reservation(0, 20, "b", 8, Map.of(ReservationSetting.USERS, "ana")));
        assertThat(steps(all, null))
                .containsExactly(
                        "null 2.0 0.0 6.0 null null",
                        "20.0 10.0 0.0 4.0 0.0 6.0",
                        "24.0 10.0 0.0 4.0 0.0 10.0",
                        "24.0 0.0 3.0 5.0 0.0 16.0");
    }

    @Test
    void maintenanceIsOutOfServiceAndOutweighsAReservation() {
        Occupancy all = occupancy(
                NodeState.MIXED,
                List.of(),
                List.of(),
                reservation(10, 20, "a", 8, Map.of()),
                reservation(15, 20, "a,b", 24, Map.of(ReservationSetting.MAINTENANCE, "yes")));
        assertThat(steps(all, null).subList(2, 4))
                .containsExactly("24.0 0.0 0.0 8.0 0.0 16.0", "0.0 0.0 0.0 0.0 24.0 0.0");
    }

    @Test
    void aQueueHasItsNodesPartOfAJobAndLosesADrainingNodeWithIt() {
        Occupancy all =
                occupancy(NodeState.DRAINING, List.of(), List.of(job("1", JobState.RUNNING, 5, 15, "a,b", 24, null)));
        assertThat(steps(all, new Queue("q", QueueState.OPEN, "", true, null, Map.of()))
                        .subList(2, 4))
                .containsExactly("8.0 8.0 0.0 0.0 0.0 0.0", "0.0 0.0 0.0 0.0 0.0 0.0");
    }

    @Test
    void jobsThatShareANodeNeverHideEachOtherAndAreAsHighAsTheirCores() {
        Random random = new Random(1);
        for (int most : new int[] {4, 40}) {
            List<Attempt> attempts = IntStream.range(0, most)
                    .mapToObj(id -> {
                        int start = random.nextInt(8);
                        return attempt(
                                "j" + id,
                                JobState.COMPLETED,
                                start,
                                start + 1 + random.nextInt(2),
                                "a",
                                1 + random.nextInt(2));
                    })
                    .toList();
            Occupancy all = occupancy(NodeState.MIXED, attempts, List.of());
            List<Track.Piece> pieces = ((Track) TimelineDataset.tableOf(all).value(0, "timeline")).pieces();
            for (Track.Piece piece : pieces) {
                assertThat(piece.high()).isLessThanOrEqualTo(1);
                assertThat(pieces)
                        .filteredOn(other -> other.item().from() < piece.item().to()
                                && piece.item().from() < other.item().to()
                                && other.low() < piece.high()
                                && piece.low() < other.high())
                        .containsExactly(piece);
            }
            Map<Integer, Double> perCore = pieces.stream()
                    .collect(Collectors.groupingBy(
                            piece -> piece.item().row(),
                            Collectors.summingDouble(piece -> (piece.high() - piece.low())
                                    / all.occupants().get(piece.item().row()).cores())));
            assertThat(perCore).hasSize(most);
            assertThat(perCore.values().stream()
                            .map(height -> Math.round(1 / height))
                            .distinct())
                    .singleElement()
                    .matches(cores -> most == 4 ? cores == 8 : cores > 8);
        }
    }

    @Test
    void aCompactCalendarKeepsTheCoreHoursOfItsNodes() {
        Occupancy all = occupancy(
                NodeState.MIXED,
                List.of(
                        attempt("1", JobState.COMPLETED, 0, 3, "a,b", 24),
                        attempt("2", JobState.COMPLETED, 3, 4, "a", 4),
                        attempt("3", JobState.COMPLETED, 0, 4, "b", 1)),
                List.of(),
                reservation(1, 2, "a", 8, Map.of()));
        Table table = CalendarDataset.on(all, List.of("a"));
        assertThat(Entries.of(table, at(0), at(6), 2 * HOUR, true).entries())
                .extracting(Entries.Entry::title, Entries.Entry::cores)
                .containsExactly(tuple("r", 8L), tuple("1 job", 8L), tuple("2 jobs", 6L));
    }

    /** In service, jobs, planned, reserved, maintenance and available, for each five hours. */
    private static List<String> steps(Occupancy all, Queue queue) {
        return new CoreUsage(
                        all,
                        queue,
                        LongStream.of(0, 5, 10, 15, 20).map(hour -> hour * HOUR).toArray())
                .steps(List.of(new Recordings.Point("", "", at(5), at(6), 20, 20, 20))).stream()
                        .map(it -> it.inService() + " " + it.jobs() + " " + it.planned() + " " + it.reservations() + " "
                                + it.maintenance() + " " + it.available())
                        .toList();
    }

    private static Occupancy occupancy(
            NodeState ofA, List<Attempt> attempts, List<Job> jobs, Reservation... reservations) {
        return new Occupancy(
                List.of(node("a", ofA, 8, "q"), node("b", NodeState.MIXED, 16, "other")),
                Stream.concat(
                                Occupants.jobs(attempts, jobs, at(10)).stream(),
                                Stream.of(reservations).map(OccupancyTest::held))
                        .sorted(Comparator.comparingLong(Occupant::from))
                        .toList(),
                0,
                20 * HOUR,
                10 * HOUR,
                0,
                List.of());
    }

    private static Node node(String name, NodeState state, int cores, String queue) {
        return new Node(
                name,
                state,
                "",
                null,
                List.of(queue),
                List.of(),
                cores(cores),
                cores(0),
                Node.Readings.UNKNOWN,
                Map.of());
    }

    private static Attempt attempt(String id, JobState state, int from, int to, String hosts, int cores) {
        return new Attempt(
                id,
                id,
                state,
                Attempt.Role.JOB,
                ANA,
                cores(cores),
                cores,
                new JobTimes(at(0), null, at(from), at(to), (to - from) * HOUR, null),
                Attempt.Outcome.UNKNOWN,
                hosts);
    }

    private static Job job(String id, JobState state, int from, int to, String hosts, int cores, String reservation) {
        boolean waits = state == JobState.PENDING;
        JobDetails.Asked none = JobDetails.Asked.UNKNOWN;
        return new Job(
                id,
                id,
                state,
                "",
                ANA,
                cores(cores),
                new JobTimes(
                        at(0),
                        null,
                        waits ? null : at(from),
                        state.ended() ? at(to) : null,
                        waits ? 0 : ((state.ended() ? to : 10) - from) * HOUR,
                        (to - from) * HOUR),
                new Standing(null, null, null, null, waits ? at(from) : null, waits ? hosts : null),
                waits ? null : hosts,
                new JobDetails(
                        new JobDetails.Asked(
                                none.nodes(),
                                none.tasks(),
                                none.perTask(),
                                none.perNode(),
                                null,
                                null,
                                "any",
                                reservation,
                                null,
                                List.of()),
                        JobDetails.Program.UNKNOWN,
                        JobDetails.Use.UNKNOWN),
                Map.of());
    }

    private static Reservation reservation(
            int from, int to, String hosts, int cores, Map<ReservationSetting, String> settings) {
        return new Reservation(
                "r",
                "r",
                ReservationState.ACTIVE,
                at(from),
                at(to),
                hosts,
                cores(cores),
                new Settings<>(settings),
                null,
                Map.of());
    }

    private static Occupant held(Reservation it) {
        return Occupant.of(it, it.state(), it.start().getEpochSecond(), it.end().getEpochSecond());
    }

    private static Recordings.Change change(int hour, Reservation before, Reservation after) {
        return new Recordings.Change(
                at(hour), "r", JsonFile.textOf(before), after == null ? null : JsonFile.textOf(after));
    }

    private static Resources cores(int count) {
        return new Resources(count, null, null, null);
    }

    private static Instant at(int hour) {
        return Instant.ofEpochSecond(hour * HOUR);
    }
}
