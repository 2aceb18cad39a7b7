package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.simulator.internal.demo.Visitor.START;

import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Part;
import org.batchdeck.simulator.internal.life.Ledger;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoKeepingTest {
    @TempDir
    Path home;

    @TempDir
    Path otherHome;

    @Test
    void aReplayFromCheckpointsEqualsOneFromTheStart() throws IOException {
        Duration age = Duration.ZERO;
        for (int visit = 0; visit < 25; visit++) {
            age = age.plusMinutes(1171);
            new Visitor(home).after(age).jobs();
        }

        assertThat(checkpoints()).hasSizeBetween(2, 5);
        assertThat(new Visitor(home).after(age).state())
                .isEqualTo(new Visitor(otherHome).after(age).state());
    }

    @Test
    void howOftenItIsReadChangesNothing() {
        Visitor watching = new Visitor(home);
        IntStream.range(0, 60)
                .forEach(poll -> watching.after(Duration.ofSeconds(5 * poll)).jobs());

        assertThat(watching.after(Duration.ofHours(1)).state())
                .isEqualTo(new Visitor(otherHome).after(Duration.ofHours(1)).state());
    }

    @Test
    void aSoundCheckpointSparesTheReplay() {
        new Visitor(home).jobs();

        assertThat(cache(DemoSession.SEED).latest(START.getEpochSecond()).now())
                .isGreaterThan(START.getEpochSecond() - 3 * 3600);
    }

    @Test
    void aDamagedCheckpointIsRebuilt() throws IOException {
        List<Object> expected = new Visitor(home).state();
        Path file = checkpoints().getLast();
        byte[] sound = Files.readAllBytes(file);
        byte[] flipped = sound.clone();
        flipped[sound.length / 2] ^= 1;

        for (byte[] damaged : List.of(new byte[0], Arrays.copyOf(sound, sound.length - 3), flipped)) {
            Files.write(file, damaged);
            assertThat(new Visitor(home).state()).isEqualTo(expected);
            assertThat(file).hasBinaryContent(sound);
        }
    }

    @Test
    void aCheckpointOfAnotherWorkloadIsPassedOver() {
        Checkpoints foreign = cache(7);
        foreign.advance(foreign.latest(0), START.getEpochSecond(), Ledger.NONE);

        assertThat(new Visitor(home).state()).isEqualTo(new Visitor(otherHome).state());
    }

    @Test
    void theWorkloadsNumberFollowsTheWorkload() throws IOException {
        CRC32 checksum = new CRC32();
        DataOutput out = new DataOutputStream(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum));
        World world = World.begin(new Site(DemoSession.SEED), start().present());
        for (int day = 0; day < 30; day++) {
            world.runUntil(world.now() + 86_400, Ledger.NONE);
            world.write(out);
        }

        assertThat(Checkpoints.workload())
                .as("Checkpoints.workload(), which must change with the workload")
                .isEqualTo(checksum.getValue());
    }

    @Test
    void aClockThatGoesBackShowsWhatWasThen() {
        Visitor visitor = new Visitor(home);
        List<Object> earlier = visitor.after(Duration.ofHours(7)).state();
        visitor.after(Duration.ofDays(20)).jobs();

        assertThat(visitor.after(Duration.ofHours(7)).state()).isEqualTo(earlier);
    }

    @Test
    void longBeforeItsStartTheDemoStandsStillAndSaysSo() {
        Visitor visitor = new Visitor(home);
        List<Object> dayBefore = visitor.after(Duration.ofDays(-1)).state();

        assertThat(visitor.at(Instant.EPOCH).state()).isEqualTo(dayBefore);
        assertThat(visitor.snapshot(Part.JOBS).reading(Part.JOBS).orElseThrow().partial())
                .contains("stands still");
        Session.Collected collected = visitor.session().history(START, attempt -> {});
        assertThat(collected.from()).isEqualTo(collected.until());
    }

    @Test
    void allWhoComeFirstAtOnceAgreeOnTheStart() throws Exception {
        Path folder = new Home(home).folder("demo");
        CyclicBarrier together = new CyclicBarrier(8);
        Set<Start> starts = new HashSet<>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<Start>> rivals = IntStream.range(0, 8)
                    .mapToObj(rival -> threads.submit(() -> {
                        together.await();
                        return Start.fix(folder, start().moment().plusSeconds(rival));
                    }))
                    .toList();
            for (Future<Start> rival : rivals) {
                starts.add(rival.get());
            }
        }

        assertThat(starts).hasSize(1);
        assertThat(folder.toFile().list()).containsExactly("start");
    }

    @Test
    void aDamagedStartIsNamedAndLeftAlone() throws IOException {
        new Visitor(home).jobs();
        Path file = Files.writeString(home.resolve("demo/start/time"), "soon");

        assertThatThrownBy(new Visitor(home, START)::jobs)
                .isInstanceOf(Fault.class)
                .hasMessageStartingWith(file + " is damaged");
        assertThat(file).hasContent("soon");
    }

    private static Start start() {
        return new Start(START.atOffset(ZoneOffset.ofHours(1)));
    }

    private Checkpoints cache(long seed) {
        return new Checkpoints(new Home(home).folder("demo"), new Site(seed), start().present(), List.of());
    }

    private List<Path> checkpoints() throws IOException {
        try (Stream<Path> files = Files.list(home.resolve("demo"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
