package org.batchdeck.connector.usage;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.junit.jupiter.api.Test;

class LinesTest {
    @Test
    void thinningKeepsPeaksTroughsAndGaps() {
        Random random = new Random(1);
        List<JobSeries.Point> points = IntStream.range(0, 30_240)
                .filter(at -> at < 9000 || at > 9500)
                .mapToObj(at -> new JobSeries.Point(
                        0, at(at * 20), at(at * 20 + 20), at % 1000 == 7 ? at : at == 555 ? -1 : random.nextDouble()))
                .toList();
        List<JobSeries.Point> thin = Lines.thinned(points, 500);
        assertThat(thin)
                .hasSizeBetween(400, 503)
                .map(JobSeries.Point::value)
                .contains(-1.0)
                .filteredOn(value -> value > 1)
                .hasSize(30);
        assertThat(IntStream.range(1, thin.size())
                        .filter(at ->
                                !thin.get(at).from().equals(thin.get(at - 1).time()))
                        .mapToObj(at ->
                                List.of(thin.get(at - 1).time(), thin.get(at).from())))
                .containsExactly(List.of(at(180_000), at(190_020)));
    }

    @Test
    void aRequeuedJobHasItsOwnAttemptsAndNotThoseOfAnEarlierJobWithItsId() {
        List<Attempt> recorded = List.of(
                attempt(0, 100, JobState.COMPLETED),
                attempt(1000, 1100, JobState.REQUEUED),
                attempt(1300, 1400, JobState.FAILED));
        Attempts attempts = Attempts.of(recorded, null, null);
        assertThat(new JobSeries("1", attempts.all(), List.of(), null, List.of()).marks())
                .map(mark -> mark.kind() + " " + mark.time().getEpochSecond())
                .containsExactly("START 1000", "REQUEUE 1100", "START 1300", "END 1400");
        assertThat(Attempts.of(recorded, null, at(100)).all()).containsExactly(recorded.getFirst());
        assertThat(Attempts.of(recorded.subList(0, 2), ToyMeter.job("1", 1, at(1300)), null)
                        .all())
                .map(Attempt::state)
                .containsExactly(JobState.REQUEUED, JobState.RUNNING);

        List<JobSample> samples = List.of(
                sample(0, 50, ""),
                sample(1000, 1050, ""),
                sample(1000, 1050, ""),
                sample(1300, 1350, ""),
                sample(1300, 1320, "x"),
                sample(1300, 1340, "x"),
                sample(1300, 1360, "x"));
        assertThat(Lines.of(samples, attempts))
                .singleElement()
                .satisfies(line -> assertThat(line.points())
                        .containsExactly(
                                new JobSeries.Point(0, at(1030), at(1050), 1),
                                new JobSeries.Point(1, at(1330), at(1350), 1)));
        assertThat(Attempts.of(List.of(), ToyMeter.job("1", 1, at(1300)), null)
                        .withThoseOf(samples, 1)
                        .all())
                .map(one -> one.times().start())
                .containsExactly(at(1000), at(1300));
    }

    private static JobSample sample(long start, long time, String label) {
        return new JobSample(
                "1",
                at(start),
                JobSample.WHOLE,
                at(time),
                20,
                new JobSample.Origin("toy", label),
                Map.of(JobGauge.CPU, 1.0));
    }

    private static Attempt attempt(long start, long end, JobState state) {
        Job job = ToyMeter.job("1", 1, at(start));
        return new Attempt(
                "1",
                "toy",
                state,
                Attempt.Role.JOB,
                job.credentials(),
                job.resources(),
                null,
                new JobTimes(null, null, at(start), at(end), end - start, null),
                Attempt.Outcome.UNKNOWN,
                null);
    }

    private static Instant at(long second) {
        return Instant.ofEpochSecond(second);
    }
}
