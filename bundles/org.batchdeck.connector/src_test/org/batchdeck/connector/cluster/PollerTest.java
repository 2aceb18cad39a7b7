package org.batchdeck.connector.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.source.SourceList;
import org.batchdeck.connector.transport.LocalTransport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void aKeptReadingIsOnlyEverAStaleStandIn(@TempDir Path root) throws IOException {
        Home home = new Home(root);
        Set<Part<?>> parts = Set.of(Part.CREDENTIALS, Part.JOBS);
        List<Credential> old = List.of(new Credential(Credential.USER, "ann", List.of("bio"), Map.of()));
        Snapshot read = Snapshot.EMPTY.with(Part.CREDENTIALS, Reading.of(old, Instant.EPOCH));
        Path folder = home.cache("alpha").resolve("readings");
        KeptReadings earlier = new KeptReadings(() -> Optional.of(folder), KeptReadings.SLOW, Runnable::run);
        earlier.offer(parts, read, Duration.ZERO);
        assertThat(folder).doesNotExist();
        earlier.offer(parts, read, Duration.ofSeconds(3));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve("cache"))))
                .isEqualTo("rwx------");

        driver = new ScriptedDriver("scripted", Duration.ofHours(1));
        cluster = new Cluster(
                new Profile("alpha", "scripted", null),
                driver,
                new LocalTransport(null),
                Upstream.NONE,
                SourceList.NONE,
                new KeptReadings(() -> Optional.of(folder), KeptReadings.SLOW, Runnable::run));
        assertThat(cluster.meanwhile(Set.of(Part.CREDENTIALS, Part.LIMITS))).isEmpty();
        Cluster standIn = cluster.meanwhile(parts).orElseThrow();
        assertThat(standIn.snapshot(parts).get(Part.CREDENTIALS)).isEqualTo(old);
        assertThat(standIn.notices(standIn.latest(), parts, ZoneOffset.UTC))
                .extracting(Notice::sentence)
                .containsExactlyInAnyOrder(
                        "Stale since 1970-01-01 00:00:00. This is the last kept reading; the scheduler's answer is awaited.",
                        "The jobs are being read.");
        assertThatThrownBy(() -> standIn.fresh(Set.of(Part.CREDENTIALS))).hasMessageContaining("last kept reading");
        assertThat(driver.asked).isEmpty();

        driver.down = true;
        assertThat(cluster.snapshot(parts).find(Part.CREDENTIALS)).isEmpty();
        assertThat(cluster.meanwhile(parts)).isEmpty();
        home.dropCache("alpha");
        assertThat(folder).doesNotExist();
    }

    private void connect(Duration interval) {
        driver = new ScriptedDriver("scripted", interval);
        cluster = new Cluster(new Profile("alpha", "scripted", null), driver, new LocalTransport(null));
    }

    private void awaitPoll() throws InterruptedException {
        assertThat(polls.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
    }
}
