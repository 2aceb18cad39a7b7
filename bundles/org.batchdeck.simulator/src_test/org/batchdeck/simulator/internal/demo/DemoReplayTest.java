package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoReplayTest {
    private record Picture(Snapshot snapshot, Duration lasts) {
        Instant time() {
            return snapshot.reading(Part.NODES).orElseThrow().time();
        }
    }

    @TempDir
    Path home;

    @Test
    void picturesCoverThirtyDaysWithoutAGapAndShowTheMaintenance() {
        List<Instant> times = new ArrayList<>();
        List<Instant> ends = new ArrayList<>();
        List<Instant> drained = new ArrayList<>();
        new Visitor(home).session().replay(null, (snapshot, lasts) -> {
            Instant time = new Picture(snapshot, lasts).time();
            times.add(time);
            ends.add(time.plus(lasts));
            if (snapshot.get(Part.NODES).stream().allMatch(node -> node.state() == NodeState.DRAINED)) {
                drained.add(time);
            }
        });

        assertThat(times.getFirst()).isEqualTo("2026-02-08T12:00:00Z");
        assertThat(times.subList(1, times.size())).isEqualTo(ends.subList(0, ends.size() - 1));
        assertThat(times.getLast()).isEqualTo("2026-03-10T09:25:00Z");
        assertThat(ends.getLast()).isEqualTo(Visitor.START);
        assertThat(drained).hasSize(2).first().isEqualTo(Instant.parse("2026-03-05T06:00:00Z"));
    }

    @Test
    void aReplayShowsWhatWasSeenThenOrdersIncluded() {
        Visitor visitor = new Visitor(home).after(Duration.ofMinutes(2));
        String id = visitor.submit("hold=yes");
        List<Object> seen = visitor.after(Duration.ofMinutes(10)).state();
        List<Picture> pictures = new ArrayList<>();

        visitor.after(Duration.ofMinutes(12))
                .session()
                .replay(Visitor.START, (snapshot, lasts) -> pictures.add(new Picture(snapshot, lasts)));

        assertThat(pictures)
                .extracting(Picture::time)
                .containsExactly(Visitor.START.plusSeconds(300), Visitor.START.plusSeconds(600));
        Snapshot last = pictures.getLast().snapshot();
        assertThat(List.of(last.get(Part.JOBS), last.get(Part.NODES), last.get(Part.RESERVATIONS)))
                .isEqualTo(seen);
        assertThat(last.get(Part.JOBS)).extracting(Job::id).contains(id);
    }

    @Test
    void everyCredentialOfAJobIsListed() {
        Visitor visitor = new Visitor(home);

        assertThat(visitor.snapshot(Part.CREDENTIALS).get(Part.CREDENTIALS))
                .extracting(one -> one.kind() + " " + one.name())
                .hasSize(60 + 10 + 16 + 7)
                .containsAll(visitor.jobs().stream()
                        .map(Job::credentials)
                        .flatMap(of -> Stream.of(
                                "user " + of.user(),
                                "group " + of.group(),
                                "account " + of.account(),
                                "qos " + of.qos()))
                        .toList());
    }

    @Test
    void onlyAttemptsWithGpusTellOfTheirUse() {
        List<Attempt> attempts = new Visitor(home).history(Visitor.START.minusSeconds(7200));

        assertThat(attempts)
                .allMatch(one ->
                        (one.outcome().gpuUse() != null) == (one.allocated().gpus() > 0))
                .anyMatch(one -> one.outcome().gpuUse() != null)
                .anyMatch(one -> "vasp".equals(one.template()))
                .allMatch(one -> one.credentials().qos().equals(one.requestedQos()));
    }
}
