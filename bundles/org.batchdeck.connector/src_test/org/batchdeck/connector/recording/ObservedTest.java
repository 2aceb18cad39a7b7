package org.batchdeck.connector.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.recording.Recordings.Point;
import org.junit.jupiter.api.Test;

class ObservedTest {
    private static final Instant START = Instant.parse("2026-03-10T00:00:00Z");

    @Test
    void aLateLookLeavesNoGapButAnOutageDoes() {
        List<Point> looks = minutes(0, 2, 3, 10);

        assertThat(stretches(new Observed(window(0, 20), looks, Duration.ofSeconds(150)).standing(looks)))
                .containsExactly("0-2", "2-3", "3-4", "10-11");
    }

    @Test
    void aHostThatWasNotMeasuredInALookHasAGapThere() {
        Observed observed = new Observed(window(0, 6), minutes(0, 2, 4), Duration.ofSeconds(150));

        assertThat(stretches(observed.standing(minutes(0, 4)))).containsExactly("0-2", "4-6");
    }

    @Test
    void aLookFromBeforeTheWindowCountsOnlyForItsPartInside() {
        List<Point> looks = minutes(0, 30, 60);

        assertThat(stretches(new Observed(window(45, 70), looks, Duration.ofHours(1)).standing(looks)))
                .containsExactly("45-60", "60-70");
    }

    @Test
    void aShorterWindowGetsAFinerStep() {
        assertThat(window(0, 60).cut("auto").step()).hasMinutes(1);
        assertThat(window(0, 7 * 1440).cut("auto").step()).hasMinutes(30);
        assertThat(window(0, 365 * 1440).cut("auto").step()).hasDays(1);
        assertThat(window(0, 60).cut("whole").step()).isNull();
    }

    @Test
    void aStepThatIsTooFineIsRefused() {
        assertThatThrownBy(() -> window(0, 60).cut("5s")).hasMessageContaining("at least 1m");
        assertThatThrownBy(() -> window(0, 365 * 1440).cut("1m").requireRoomFor(10))
                .hasMessageContaining("a longer step");
    }

    private static Window window(int from, int to) {
        return new Window(at(from), at(to), Duration.ofMinutes(1));
    }

    private static List<Point> minutes(int... starts) {
        return IntStream.of(starts)
                .mapToObj(start -> new Point("", "load", at(start), at(start + 1), 1, 1, 1))
                .toList();
    }

    private static Stream<String> stretches(List<Point> points) {
        return points.stream()
                .map(point -> Duration.between(START, point.from()).toMinutes() + "-"
                        + Duration.between(START, point.to()).toMinutes());
    }

    private static Instant at(int minute) {
        return START.plusSeconds(60L * minute);
    }
}
