package org.batchdeck.connector.team;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.Share;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BulletinTest {
    private static final Set<Part<?>> QUEUES = Set.of(Part.QUEUES);

    @TempDir
    Path state;

    private final Reading<List<Queue>> queues = Reading.of(
                    List.of(new Queue("two\nlines", QueueState.values()[0], "UP", true, 60L, Map.of("a", "ü"))),
                    Instant.EPOCH)
            .partly("Some are hidden.");

    @Test
    void aPartArrivesWithItsTimeAndNoticeUntilTheAgentFallsSilent() {
        Bulletin bulletin = new Bulletin(state);
        bulletin.publish(Snapshot.EMPTY.with(Part.QUEUES, queues));

        assertThat(bulletin.read(QUEUES, Instant.now()).reading(Part.QUEUES)).contains(queues);
        assertThat(bulletin.read(QUEUES, Instant.now().plusSeconds(180)).reading(Part.QUEUES))
                .isEmpty();
    }

    @Test
    void aShareWithNoUsageKeepsItsEndlessLevel() {
        List<Share> shares = List.of(new Share(
                new Credential.Ref("user", "u"), null, 1.0, 0.5, 0.0, 0.0, null, Double.POSITIVE_INFINITY, List.of()));
        Bulletin bulletin = new Bulletin(state);
        bulletin.publish(Snapshot.EMPTY.with(Part.SHARES, Reading.of(shares, Instant.EPOCH)));
        assertThat(bulletin.read(Set.of(Part.SHARES), Instant.now()).get(Part.SHARES))
                .isEqualTo(shares);
    }

    @Test
    void aFileThatIsCutShortIsNotTakenForAShorterList() throws IOException {
        Bulletin bulletin = new Bulletin(state);
        bulletin.publish(Snapshot.EMPTY.with(Part.QUEUES, queues));
        Path file = state.resolve("snapshot-queues.gz");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 12));

        assertThat(bulletin.read(QUEUES, Instant.now()).reading(Part.QUEUES)).isEmpty();
    }
}
