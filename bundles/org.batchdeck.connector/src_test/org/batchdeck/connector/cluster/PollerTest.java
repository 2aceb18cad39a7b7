package org.batchdeck.connector.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.transport.LocalTransport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PollerTest {
    private static final Set<Part<?>> JOBS = Set.of(Part.JOBS);

    private final Semaphore polls = new Semaphore(0);
    private ScriptedDriver driver;
    private Cluster cluster;

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void manyReadersCostOneCallForOnlyThePartsTheyNeed() {
        connect(Duration.ofHours(1));
        IntStream.range(0, 20).parallel().forEach(reader -> cluster.snapshot(JOBS));
        assertThat(driver.asked).containsExactly(JOBS);
    }

    @Test
    void aWatchedPartIsReadAgainAndAgain() throws InterruptedException {
        connect(Duration.ofMillis(5));
        cluster.watch(JOBS, polls::release);
        assertThat(polls.tryAcquire(3, 1, TimeUnit.MINUTES)).isTrue();
        assertThat(driver.asked).containsOnly(JOBS);
    }

    @Test
    void aClosedWatchIsNoLongerPolled() throws InterruptedException {
        connect(Duration.ofHours(1));
        Watch other = cluster.watch(Set.of(Part.SCHEDULER), () -> {});
        cluster.watch(JOBS, polls::release);
        awaitPoll();
        other.close();
        cluster.refresh();
        awaitPoll();
        assertThat(driver.asked.getLast()).isEqualTo(JOBS);
    }

    @Test
    void anOutageLeavesTheLastValueMarkedStaleUntilItEnds() throws InterruptedException {
        connect(Duration.ofHours(1));
        cluster.watch(JOBS, polls::release);
        awaitPoll();
        driver.down = true;
        cluster.refresh();
        awaitPoll();
        assertThat(cluster.latest().get(Part.JOBS)).isEmpty();
        assertThat(cluster.notices(cluster.latest(), JOBS, ZoneOffset.UTC))
                .containsExactly(
                        new Notice(Notice.Kind.STALE, "Stale since 1970-01-01 00:00:00. The controller is down."));
        driver.down = false;
        cluster.refresh();
        awaitPoll();
        assertThat(cluster.notices(cluster.latest(), JOBS, ZoneOffset.UTC)).isEmpty();
    }

    @Test
    void whatWasNeverReadIsUnknownRatherThanEmpty() {
        connect(Duration.ofHours(1));
        driver.down = true;
        assertThatThrownBy(() -> cluster.snapshot(JOBS).get(Part.JOBS)).hasMessage("The controller is down.");
    }

    private void connect(Duration interval) {
        driver = new ScriptedDriver("scripted", interval);
        cluster = new Cluster(new Profile("alpha", "scripted", null), driver, new LocalTransport(null));
    }

    private void awaitPoll() throws InterruptedException {
        assertThat(polls.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
    }
}
