package org.batchdeck.connector.store.internal.usage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.store.internal.ParquetStore;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobMetrics;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.JobSamples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints how long rounds of 10,000 jobs take to store and merge, and a week-long job among many to read. */
class JobSamplesBenchmark {
    private static final int WEEK = 30_240;
    private static final JobSample.Origin ORIGIN = new JobSample.Origin("sstat", "");

    @TempDir
    Path folder;

    private final Random random = new Random(1);

    @Test
    void roundsOfTenThousandJobs() {
        Home home = new Home(folder);
        try (Engine engine = new Engine(home)) {
            JobSamples store = new ParquetJobSamples(home, engine);
            List<long[]> adds = new ArrayList<>();
            List<long[]> merges = new ArrayList<>();
            for (int round = 0; round < 80; round++) {
                List<JobSample> samples = rounds(10_000, round, 1);
                adds.add(timed(() -> store.add("alpha", samples)));
                merges.add(timed(() -> store.tidy("alpha")));
            }
            print("A round", adds);
            print("Its merge", merges);
            describe(home);
        }
    }

    @Test
    void aWeekLongJobAmongFifty() {
        Home home = new Home(folder);
        try (Engine engine = new Engine(home)) {
            JobSamples store = new ParquetJobSamples(home, engine);
            for (int round = 0; round < WEEK; round += 1440) {
                store.add("alpha", rounds(50, round, 1440));
                for (int merge = 0; merge < 20; merge++) {
                    store.tidy("alpha");
                }
            }
            Documents documents = new Documents(home);
            JobMetrics metrics = new JobMetrics(store, new History(new ParquetStore(home, engine)), documents);
            Cluster cluster = new Cluster(new Profile("alpha", null, null), null, new LocalTransport(null));
            List<long[]> reads = new ArrayList<>();
            List<long[]> raw = new ArrayList<>();
            for (int job = 0; job < 15; job++) {
                JobMetrics.Query query =
                        new JobMetrics.Query(Integer.toString(1_000_000 + job), null, Period.ALL, false, 2000);
                raw.add(timed(() -> store.read("alpha", query.job(), Period.ALL, false)));
                reads.add(timed(() -> assertThat(metrics.read(cluster, query).lines())
                        .hasSize(4)
                        .allMatch(line -> line.points().size() > 1000)));
            }
            print("A week, from the store", raw);
            print("A week, thinned", reads);
            describe(home);
        }
    }

    private List<JobSample> rounds(int jobs, int first, int count) {
        return IntStream.range(0, jobs * count)
                .mapToObj(at -> new JobSample(
                        Integer.toString(1_000_000 + at % jobs),
                        Instant.EPOCH,
                        JobSample.WHOLE,
                        Instant.ofEpochSecond(20L * (1 + first + at / jobs)),
                        20,
                        ORIGIN,
                        Map.of(
                                JobGauge.CPU,
                                random.nextDouble() * 16,
                                JobGauge.MEMORY,
                                4096.0 * random.nextInt(1 << 20),
                                JobGauge.READS,
                                random.nextDouble() * 1e6,
                                JobGauge.WRITES,
                                random.nextDouble() * 1e6)))
                .toList();
    }

    /** Milliseconds by the clock, and of the process's CPU. */
    private static long[] timed(Runnable work) {
        Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow();
        long began = System.nanoTime();
        work.run();
        return new long[] {
            (System.nanoTime() - began) / 1_000_000,
            ProcessHandle.current()
                    .info()
                    .totalCpuDuration()
                    .orElseThrow()
                    .minus(cpu)
                    .toMillis()
        };
    }

    private static void print(String what, List<long[]> times) {
        for (int kind = 0; kind < 2; kind++) {
            int column = kind;
            long[] sorted =
                    times.stream().mapToLong(time -> time[column]).sorted().toArray();
            System.out.println(what + (kind == 0 ? ", clock" : ", CPU") + ": first " + times.getFirst()[kind]
                    + " ms, median " + sorted[sorted.length / 2] + " ms, most " + sorted[sorted.length - 1] + " ms");
        }
    }

    private static void describe(Home home) {
        List<Bale> files = UsageFolder.of(home, "alpha").manifest().files();
        System.out.println(
                files.size() + " files, " + files.stream().mapToLong(Bale::rows).sum() + " rows, "
                        + files.stream().mapToLong(file -> file.seal().bytes()).sum() + " bytes");
    }
}
