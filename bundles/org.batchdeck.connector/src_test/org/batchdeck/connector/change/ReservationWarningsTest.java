package org.batchdeck.connector.change;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.Test;

class ReservationWarningsTest {

    private static final Instant NOW = Instant.parse("2027-06-07T08:00:00Z");
    private static final Resources FOUR = new Resources(4, 1, null, null);

    private final Snapshot cluster = Snapshot.EMPTY
            .with(Part.NODES, Reading.of(List.of(node("n1"), node("n2"), node("n3")), NOW))
            .with(Part.JOBS, Reading.of(List.of(job("1", "n1", 3600L, null), job("2", "n2", null, "weekly")), NOW))
            .with(
                    Part.RESERVATIONS,
                    Reading.of(
                            List.of(new Reservation(
                                    "weekly",
                                    "weekly",
                                    ReservationState.ACTIVE,
                                    NOW,
                                    NOW.plusSeconds(7200),
                                    "n3",
                                    FOUR,
                                    settings(Map.of(
                                            ReservationSetting.NAME,
                                            "weekly",
                                            ReservationSetting.START,
                                            "now",
                                            ReservationSetting.DURATION,
                                            "2h",
                                            ReservationSetting.REPEAT,
                                            "weekly")),
                                    null,
                                    Map.of())),
                            NOW));

    @Test
    void onlyJobsThatMayStillRunOnItsNodesCollide() {
        assertThat(warnings("+30m", ReservationSetting.HOSTS, "n[1-2]"))
                .containsExactly("Reservation r collides with 2 jobs that may still be running then: 1, 2.");
        assertThat(warnings("+1h", ReservationSetting.HOSTS, "n1")).isEmpty();
    }

    @Test
    void aLaterOccurrenceOfARepeatingReservationCollides() {
        assertThat(warnings("+14d", ReservationSetting.HOSTS, "n3"))
                .containsExactly("Reservation r collides with 1 reservation: weekly.");
        assertThat(warnings("+13d", ReservationSetting.HOSTS, "n3")).isEmpty();
    }

    @Test
    void aNumberOfNodesWarnsOnlyWhenTooFewAreFree() {
        assertThat(warnings("+1d", ReservationSetting.NODES, "2")).isEmpty();
        assertThat(warnings("+1d", ReservationSetting.NODES, "3"))
                .containsExactly(
                        "Reservation r needs 3 nodes, which may not be free then.",
                        "Reservation r competes with 1 job that may still be running then: 2.");
    }

    @Test
    void deletingOneWithJobsWarns() {
        assertThat(ReservationAction.delete(List.of("weekly")).warnings(cluster))
                .containsExactly("Reservation weekly has 1 job running in it or waiting for it: 2.");
    }

    @Test
    void aReservationDoesNotCollideWithItselfOrItsOwnJobs() {
        assertThat(new ReservationAction(
                                ReservationAction.Verb.MODIFY,
                                List.of("weekly"),
                                settings(Map.of(ReservationSetting.HOSTS, "n[1-3]")))
                        .warnings(cluster))
                .containsExactly("Reservation weekly collides with 1 job that may still be running then: 1.");
    }

    private List<String> warnings(String start, ReservationSetting extent, String value) {
        return ReservationAction.create(settings(Map.of(
                        ReservationSetting.NAME,
                        "r",
                        ReservationSetting.START,
                        start,
                        ReservationSetting.DURATION,
                        "2h",
                        extent,
                        value)))
                .warnings(cluster);
    }

    private static Settings<ReservationSetting> settings(Map<ReservationSetting, String> typed) {
        return Settings.typed(typed, NOW.atZone(ZoneOffset.UTC));
    }

    private static Node node(String name) {
        return new Node(
                name, NodeState.MIXED, "", null, List.of(), List.of(), FOUR, FOUR, Node.Readings.UNKNOWN, Map.of());
    }

    private static Job job(String id, String host, Long limit, String reservation) {
        JobDetails.Asked asked = new JobDetails.Asked(
                JobDetails.Range.UNKNOWN,
                JobDetails.Range.UNKNOWN,
                JobDetails.Share.UNKNOWN,
                JobDetails.Share.UNKNOWN,
                null,
                null,
                null,
                reservation,
                null,
                List.of());
        return new Job(
                id,
                "",
                JobState.RUNNING,
                "",
                new Credentials(null, null, null, null, null),
                FOUR,
                new JobTimes(NOW, NOW, NOW, null, 0L, limit),
                new Standing(null, null, null, null, null),
                host,
                new JobDetails(asked, JobDetails.Program.UNKNOWN, JobDetails.Use.UNKNOWN),
                Map.of());
    }
}
