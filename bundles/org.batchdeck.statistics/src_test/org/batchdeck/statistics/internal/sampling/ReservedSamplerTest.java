package org.batchdeck.statistics.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.Test;

class ReservedSamplerTest {
    private static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");

    @Test
    void onlyTheUnusedCoresOfPresentReservationsCountAndMaintenanceNever() {
        JobDetails.Asked none = JobDetails.Asked.UNKNOWN;
        JobDetails.Asked inLab = new JobDetails.Asked(
                none.nodes(), none.tasks(), none.perTask(), none.perNode(), null, null, null, "lab", null, List.of());
        Job job = new Job(
                "1",
                "",
                JobState.RUNNING,
                "",
                new Credentials(null, null, null, null, null),
                new Resources(6, 1, 0, null),
                new JobTimes(null, null, NOW, null, 0L, null),
                new Standing(null, null, null, null, null),
                null,
                new JobDetails(inLab, JobDetails.Program.UNKNOWN, JobDetails.Use.UNKNOWN),
                Map.of());

        assertThat(ReservedSampler.idle(
                        List.of(reservation("lab", 0, ""), reservation("later", 1, ""), reservation("bios", 0, "yes")),
                        List.of(job),
                        NOW))
                .isEqualTo(10);
    }

    private static Reservation reservation(String id, long startsIn, String maintenance) {
        return new Reservation(
                id,
                id,
                ReservationState.ACTIVE,
                NOW.plusSeconds(startsIn),
                NOW.plusSeconds(60),
                null,
                new Resources(16, 1, 0, null),
                new Settings<>(Map.of(ReservationSetting.MAINTENANCE, maintenance)),
                null,
                Map.of());
    }
}
