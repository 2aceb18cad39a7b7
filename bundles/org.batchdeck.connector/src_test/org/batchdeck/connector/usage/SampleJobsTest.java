package org.batchdeck.connector.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.source.Source;
import org.batchdeck.connector.task.Task;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Transports;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleJobsTest {
    @TempDir
    Path folder;

    private final ToyMeter meter = new ToyMeter();
    private final List<JobSample> kept = new ArrayList<>();
    private final JobSamples store = new JobSamples() {
        @Override
        public void add(String cluster, List<JobSample> samples) {
            kept.addAll(samples);
        }

        @Override
        public void tidy(String cluster) {}

        @Override
        public List<JobSample> read(String cluster, String job, Period period, boolean nodes) {
            return of(job);
        }
    };
    private final SampleSourceKind gauges = new SampleSourceKind() {
        @Override
        public String id() {
            return "gauges";
        }

        @Override
        public String title() {
            return "Gauges";
        }

        @Override
        public List<Setting> settings() {
            return List.of(JobSetting.NAME);
        }

        @Override
        public Answer<Sample> read(Source source, Transport machine) {
            return new Answer<>(
                    List.of(new Sample(Scope.CLUSTER, "", Map.of("watts", 9.0))), List.of("Fine."), false, null);
        }

        /** It measures once a minute. */
        @Override
        public List<JobSample> jobs(Source source, Transport machine, List<Job> jobs) {
            if (source.name().equals("down")) {
                throw Fault.failed("It is down.");
            }
            return jobs.stream()
                    .flatMap(job -> Stream.of("n1", "n2")
                            .map(node -> new JobSample(
                                    job.id(),
                                    job.times().start(),
                                    node,
                                    meter.now.truncatedTo(ChronoUnit.MINUTES),
                                    60,
                                    new JobSample.Origin(source.name(), JobSample.Origin.NODES),
                                    Map.of(JobGauge.NETWORK, 5.0))))
                    .toList();
        }
    };
    private Documents documents;
    private Clusters clusters;
    private Cluster cluster;
    private SampleJobs task;

    @BeforeEach
    void connect() throws IOException {
        Home home = Home.open(folder);
        Files.createDirectories(folder.resolve("state/alpha/tasks"));
        documents = new Documents(home);
        clusters = new Clusters(home, new Transports(), List.of(meter), List.of(gauges));
        clusters.add(new Profile("alpha", "toy", null));
        cluster = clusters.get("alpha");
        task = new SampleJobs(store, documents, meter);
    }

    @AfterEach
    void disconnect() {
        clusters.close();
    }

    @Test
    void theBudgetHoldsAndOnlyJobsThatNobodyWatchesWaitLonger() {
        running(100);
        Intervals.of(documents, cluster).change(all -> all.with(Map.of("7", 5L, "8", 90L), meter.now));
        OpenJobs.of(documents, cluster).change(all -> all.with("99", meter.now));
        Task.Done done = rounds(36, Role.AGENT);
        assertThat(meter.calls).hasSize(36).allMatch(call -> call.size() <= 10);
        assertThat(of("7")).hasSize(36);
        assertThat(of("8")).map(JobSample::seconds).containsExactly(0.0, 90.0);
        assertThat(of("99").stream().skip(1))
                .hasSize(8)
                .allMatch(one -> one.seconds() == 20 && one.values().get(JobGauge.CPU) == 1);
        assertThat(meter.jobs).allMatch(job -> of(job.id()).size() >= 2);
        assertThat(JobMetrics.actual(of("99"), Intervals.USUAL, meter.now)).isEqualTo(Intervals.USUAL);
        assertThat(JobMetrics.actual(of("50"), Intervals.USUAL, meter.now))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(50));
        assertThat(JobMetrics.actual(of("50"), Intervals.USUAL, meter.now.plusSeconds(900)))
                .isNull();
        assertThat(done.sentence()).contains("about every 50s");
    }

    @Test
    void aWorkbenchSamplesAJobWhileItIsOpenAndTheNextProcessGoesOn() {
        running(3);
        assertThat(task.suits(cluster, Role.WORKBENCH)).isFalse();
        OpenJobs.of(documents, cluster).change(all -> all.with("2", meter.now));
        assertThat(task.suits(cluster, Role.WORKBENCH)).isTrue();
        rounds(1, Role.WORKBENCH);
        assertThat(meter.calls).containsExactly(List.of("2"));
        meter.pass(200);
        assertThat(task.suits(cluster, Role.WORKBENCH)).isFalse();
        task = new SampleJobs(store, documents, meter);
        rounds(1, Role.AGENT);
        assertThat(of("2").getLast().values()).containsEntry(JobGauge.CPU, 1.0);
    }

    @Test
    void aSourceAddsWhatItHasRenewedAndOneThatFailsCostsOnlyItsOwn() {
        running(1);
        Source up = new Source("up", "gauges", Map.of("name", "a"));
        cluster.sources().list().replace(null, up);
        cluster.sources().list().replace(null, new Source("down", "gauges", Map.of("name", "b")));
        assertThat(rounds(21, Role.AGENT).failures()).containsExactly("Source down gave no samples. It is down.");
        assertThat(kept)
                .filteredOn(
                        one -> one.origin().source().equals("up") && one.node().isEmpty())
                .map(one -> one.values().get(JobGauge.NETWORK))
                .containsExactly(10.0, 10.0);
        assertThat(kept).filteredOn(one -> one.origin().source().equals("toy")).hasSize(6);
        assertThat(cluster.sources().nodeSamples(why -> {})).isNotEmpty();
        assertThat(cluster.sources().contact(up).orElseThrow().answer().messages())
                .containsExactly("Fine.");
    }

    @Test
    void anIntervalIsChangedAndUndoneLikeAnythingElse() {
        running(1);
        Changes changes = new Changes(clusters, new AuditLog(Home.open(folder)));
        Outcome outcome = changes.apply(
                changes.preview(
                        cluster,
                        List.of(IntervalAction.of(
                                documents, cluster, List.of("0", "5"), IntervalAction.seconds("1m30s")))),
                true);
        assertThat(outcome.rows())
                .map(row -> row.result().verdict())
                .containsExactly(Result.Verdict.DONE, Result.Verdict.FAILED);
        assertThat(Intervals.of(documents, cluster).read().wanted(meter.jobs.getFirst()))
                .hasSeconds(90);
        changes.apply(changes.preview(cluster, outcome.undo()), true);
        assertThat(Intervals.of(documents, cluster).read().wanted(meter.jobs.getFirst()))
                .hasSeconds(20);
        Stream.of("90", "1s", "2d", "soon")
                .forEach(typed -> assertThatThrownBy(() -> IntervalAction.seconds(typed))
                        .hasMessageStartingWith("Sample every: "));
    }

    private void running(int count) {
        meter.jobs = IntStream.range(0, count)
                .mapToObj(id -> ToyMeter.job("" + id, 1, ToyMeter.START))
                .toList();
    }

    private Task.Done rounds(int count, Role role) {
        Task.Done done = null;
        for (int round = 0; round < count; round++) {
            done = task.run(cluster, role);
            meter.pass(5);
        }
        return done;
    }

    private List<JobSample> of(String job) {
        return kept.stream().filter(one -> one.job().equals(job)).toList();
    }
}
