package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.batchdeck.connector.slurm.internal.live.Bed.ALICE;
import static org.batchdeck.connector.slurm.internal.live.Bed.ROOT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Part;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "The Slurm test bed is not running; releng/test starts it when run as root.")
class RealHistoryTest {
    private static final String FORGED = "a|b\n7|COMPLETED";

    private final Instant began = Instant.now().minusSeconds(1);

    @BeforeEach
    @AfterEach
    void emptyTheQueue() {
        Bed.empty();
    }

    @Test
    void runningSuspendedRequeuedAndNeverEligibleJobsAreAllCollected() {
        String running = ALICE.submit("--job-name=" + FORGED, "--cpus-per-task=3");
        String suspended = ALICE.submit();
        String requeued = ALICE.submit();
        String held = ALICE.submit("--hold", "--array=1-199:2,300");
        Bed.awaitRunning(running, suspended, requeued);
        ROOT.run("scontrol", "suspend", suspended);
        ROOT.run("scontrol", "requeue", requeued);
        ROOT.run("scancel", held);

        Bed.await(
                "accounting",
                () -> collected(Bed.BOB).stream()
                        .map(attempt -> attempt.id() + " " + attempt.state())
                        .toList()
                        .containsAll(List.of(
                                running + " RUNNING",
                                suspended + " SUSPENDED",
                                requeued + " REQUEUED",
                                held + "_300 CANCELLED")));

        List<Attempt> attempts = collected(Bed.BOB);
        assertThat(attempts)
                .filteredOn(attempt -> attempt.id().startsWith(held + "_"))
                .hasSize(101);
        assertThat(attempts)
                .filteredOn(attempt -> attempt.id().equals(running))
                .extracting(
                        Attempt::name,
                        attempt -> attempt.credentials().user(),
                        attempt -> attempt.times().end())
                .containsExactly(tuple(FORGED, "alice", null));
    }

    @Test
    void nothingIsClaimedWhileAccountingIsDownOrHidesJobs() throws IOException {
        Path file = Bed.folder().resolve("etc/slurm/slurmdbd.conf");
        String usual = Files.readString(file);
        Session session = session(ROOT);
        session.history(began, attempt -> {});
        try {
            ROOT.run("bed", "stop", "slurmdbd");
            assertThatThrownBy(() -> session.history(began, attempt -> {})).isInstanceOf(Fault.class);
            assertThatThrownBy(() -> session.earlierHistory(began, attempt -> {}))
                    .isInstanceOf(Fault.class);
            assertThatThrownBy(() -> collected(ROOT)).hasMessageContaining("accounting does not answer");

            Files.writeString(file, usual + "PrivateData=jobs,users\n");
            ROOT.run("bed", "up");
            assertThatThrownBy(() -> collected(ALICE)).hasMessageContaining("hides other users' jobs from alice");
            assertThat(ALICE.read(Part.CREDENTIALS)
                            .reading(Part.CREDENTIALS)
                            .orElseThrow()
                            .partial())
                    .contains("only some users");
        } finally {
            Files.writeString(file, usual);
            ROOT.run("bed", "stop", "slurmdbd");
            ROOT.run("bed", "up");
            // A change to accounting is passed on only to a controller that is connected to it.
            ROOT.run("bed", "mode", "normal");
        }
    }

    private List<Attempt> collected(Bed user) {
        List<Attempt> attempts = new ArrayList<>();
        session(user).history(began, attempts::add);
        return attempts;
    }

    private static Session session(Bed user) {
        return new SlurmSession(new Commands(user), InstantSource.system());
    }
}
