package org.batchdeck.workload.internal.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.JobSeries;
import org.batchdeck.connector.usage.JobSeries.Point;
import org.junit.jupiter.api.Test;

class PictureTest {
    private static final int WEEK = 604_800;
    private static final JobSample.Origin ORIGIN = new JobSample.Origin("sstat", "");

    @Test
    void aWeekKeepsItsOneSpikeAndZoomingGivesEverySample() {
        List<Point> points = IntStream.range(0, WEEK / 20)
                .mapToObj(at -> point(0, at * 20L, at == 12_345 ? 7.5 : 1))
                .toList();
        JobSeries job = series("1", List.of(attempt(0, WEEK, 8, JobState.COMPLETED)), points);
        Picture.Panel whole =
                new Picture(job, null, List.of(), Period.ALL, at(WEEK)).panels().getFirst();
        assertThat(whole.traces().getFirst().stretches()).hasSizeLessThan(1300).anyMatch(one -> one.value() == 7.5);
        assertThat(whole.traces().getLast().stretches()).containsExactly(new Trace.Stretch(0, WEEK, 8));
        Picture.Panel near = new Picture(job, null, List.of(), new Period(at(246_905), at(246_915)), at(WEEK))
                .panels()
                .getFirst();
        assertThat(near.traces().getFirst().stretches())
                .containsExactly(
                        new Trace.Stretch(246_880, 246_900, 1),
                        new Trace.Stretch(246_900, 246_920, 7.5),
                        new Trace.Stretch(246_920, 246_940, 1));
    }

    @Test
    void anotherRunStartsWithThisOneAndARequeueLeavesAGap() {
        JobSeries own = series(
                "1",
                List.of(attempt(100, 120, 4, JobState.REQUEUED), attempt(200, 220, 2, JobState.COMPLETED)),
                List.of(point(0, 100, 3), point(1, 200, 1)));
        JobSeries other = series("2", List.of(attempt(5000, 5300, 16, JobState.FAILED)), List.of(point(0, 5000, 9)));
        Picture picture = new Picture(own, other, List.of(), Period.ALL, at(9000));
        assertThat(picture.whole()).isEqualTo(new Period(at(100), at(400)));
        assertThat(picture.events())
                .map(event -> event.label() + " " + event.time().getEpochSecond())
                .containsExactly("Start 100", "Requeue 120", "Start 200", "End 220", "End of 2 400");
        List<Trace> traces = picture.panels().getFirst().traces();
        assertThat(traces).map(Trace::name).containsExactly("Job 1", "Requested by 1", "Job 2", "Requested by 2");
        long[] edges = {100, 120, 200, 220, 400};
        assertThat(Arrays.toString(traces.get(0).over(edges))).isEqualTo("[3.0, NaN, 1.0, NaN]");
        assertThat(Arrays.toString(traces.get(1).over(edges))).isEqualTo("[4.0, NaN, 2.0, NaN]");
        assertThat(Arrays.toString(traces.get(2).over(edges))).isEqualTo("[9.0, NaN, NaN, NaN]");
    }

    @Test
    void aNodeIsDrawnAgainstItsShareOfTheRequest() {
        JobSeries job = new JobSeries(
                "1",
                List.of(attempt(0, 20, 8, JobState.COMPLETED)),
                List.of(new JobSeries.Line(JobGauge.CPU, "n1", ORIGIN, List.of(point(0, 0, 3)))),
                null,
                List.of());
        List<Trace> traces = new Picture(job, null, List.of("n1"), Period.ALL, at(20))
                .panels()
                .getFirst()
                .traces();
        assertThat(traces).map(trace -> trace.stretches().getFirst().value()).containsExactly(3.0, 4.0);
    }

    private static JobSeries series(String id, List<Attempt> attempts, List<Point> points) {
        return new JobSeries(
                id,
                attempts,
                List.of(new JobSeries.Line(JobGauge.CPU, JobSample.WHOLE, ORIGIN, points)),
                null,
                List.of());
    }

    private static Attempt attempt(long start, long end, int cores, JobState state) {
        return new Attempt(
                "1",
                null,
                state,
                Attempt.Role.JOB,
                new Credentials(null, null, null, null, null),
                new Resources(cores, 2, null, null),
                null,
                new JobTimes(null, null, at(start), at(end), end - start, null),
                Attempt.Outcome.UNKNOWN,
                null);
    }

    private static Point point(int attempt, long from, double value) {
        return new Point(attempt, at(from), at(from + 20), value);
    }

    private static Instant at(long seconds) {
        return Instant.ofEpochSecond(seconds);
    }
}
