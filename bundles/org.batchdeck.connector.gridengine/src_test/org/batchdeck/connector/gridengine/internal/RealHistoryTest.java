package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.connector.gridengine.internal.Bed.ALICE;

import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Unfinished;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = Bed.VARIABLE, matches = ".+", disabledReason = Bed.ABSENT)
class RealHistoryTest {
    private final Instant began = Instant.now();

    @BeforeEach
    @AfterEach
    void emptyTheQueue() throws Unfinished {
        Bed.empty();
    }

    @Test
    void aJobIsInEveryCollectionOnceFromItsStartUntilItsRecordIsWritten() {
        String id = ALICE.submit("-pe", "smp", "3", "-P", "physics");
        Bed.await(id, "r");
        List<Attempt> open = collected(id);
        assertThat(open).extracting(Attempt::state).containsExactly(JobState.RUNNING);

        ALICE.run("qdel", id);
        Bed.await("the record", () -> {
            List<Attempt> now = collected(id);
            assertThat(now).hasSize(1);
            return now.getFirst().state().ended();
        });

        Attempt ended = collected(id).getFirst();
        assertThat(ended.credentials()).isEqualTo(open.getFirst().credentials());
        assertThat(ended.allocated().cores())
                .isEqualTo(open.getFirst().allocated().cores())
                .isEqualTo(3);
        assertThat(ended.times().submit()).isEqualTo(open.getFirst().times().submit());
    }

    @Test
    void credentialsAndCpuUseAreRead() {
        ALICE.submit("-h");
        Snapshot snapshot = session().read(Set.of(Part.CREDENTIALS, Part.NODES));
        Map<String, Map<String, String>> all = snapshot.get(Part.CREDENTIALS).stream()
                .collect(Collectors.toMap(one -> one.kind() + " " + one.name(), Credential::settings));

        assertThat(all.get("account physics")).containsEntry("share", "100");
        assertThat(all.get("access-list arusers")).containsEntry("members", "alice");
        assertThat(all).containsKey("department defaultdepartment");
        assertThat(all.get("user alice")).containsEntry("record", "automatic");
        assertThat(snapshot.get(Part.NODES))
                .isNotEmpty()
                .allSatisfy(node -> assertThat(node.readings().busyCores())
                        .isBetween(0.0, Double.valueOf(node.extra().get("num_proc"))));
    }

    /** Each time by a new session, as from cron. */
    private List<Attempt> collected(String id) {
        Set<Attempt> attempts = new HashSet<>();
        session().history(began, attempts::add);
        return attempts.stream().filter(attempt -> attempt.id().equals(id)).toList();
    }

    private static Session session() {
        return new GridEngineDriver()
                .open(
                        new Profile("bed", "gridengine", null),
                        new LocalTransport(Path.of(System.getenv(Bed.VARIABLE), "bin")));
    }
}
