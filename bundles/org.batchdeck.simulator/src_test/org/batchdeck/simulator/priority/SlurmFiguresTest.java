package org.batchdeck.simulator.priority;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.batchdeck.simulator.priority.Bench.credential;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.Owner;
import org.batchdeck.simulator.SimulatedJob;
import org.junit.jupiter.api.Test;

/** The figures are what sshare and sprio printed on the test bed, with Slurm 22.05.8. */
class SlurmFiguresTest {
    private static final String WEIGHTS = """
            priority=multifactor multifactor-age=1000 multifactor-max-age=1800 multifactor-association=700 multifactor-fair-share=10000
            multifactor-size=500 multifactor-partition=1000 multifactor-qos=5000 multifactor-cores=2000 multifactor-memory=3000 multifactor-nodes=400
            """;
    // kind, name, account, RawShares, RawUsage, NormUsage; Fair Tree's FairShare and LevelFS; the classic NormShares
    // and FairShare
    private static final String SSHARE = """
            user root - 1 0 0.000000 1.000000 inf 0.009009 1.000000
            account eng - 40 28 0.185898 - 1.938482 0.360360 0.836285
            user alice eng 1 4 0.032051 0.615385 2.900003 0.180180 0.810899
            user carol eng 1 23 0.153847 0.538462 0.604167 0.180180 0.721266
            account science - 60 126 0.814102 - 0.663972 0.540541 0.593350
            account biology science 1 39 0.256410 - 0.317500 0.054054 0.135123
            user bob biology 1 39 0.256410 0.076923 1.000000 0.054054 0.135123
            account mid science parent 59 0.384615 - - 0.540541 0.593350
            user u007 mid 4 39 0.256410 0.307692 1.269999 0.216216 0.463675
            account deep mid 3 19 0.128205 - 1.904996 0.162162 0.489794
            user u005 deep 2 13 0.089744 0.384615 1.428572 0.162162 0.489794
            user u006 deep parent 5 0.038462 0.461538 - 0.162162 0.489794
            account physics science 2 26 0.173077 - 0.940741 0.108108 0.380659
            user alice physics 1 26 0.173077 0.153846 0.250000 0.027027 0.072050
            user u008 physics 3 0 0.000000 0.230769 inf 0.081081 0.380659
            account t1 - 5 0 0.000000 - inf 0.045045 1.000000
            user u001 t1 1 0 0.000000 1.000000 inf 0.045045 1.000000
            user u002 t1 0 0 0.000000 0.846154 0.000000 0.000000 0.000000
            account t2 - 5 0 0.000000 - inf 0.045045 1.000000
            user u003 t2 1 0 0.000000 0.846154 inf 0.045045 1.000000
            user u004 t2 0 0 0.000000 0.692308 0.000000 0.000000 0.000000
            """;
    // user, account, QoS, partition, nodes, cores and MiB a node, minutes, nice
    private static final String JOBS = """
            alice physics high 0 2 2 1000 90 0
            bob biology normal 1 1 1 500 5 50
            u005 deep normal 0 3 8 4000 2 0
            u001 t1 normal 0 1 2 9000 600 0
            u003 t2 normal 0 1 1 500 1 20000
            u006 deep normal 0 1 1 500 10 0
            """;

    @Test
    void fairTreeWithTiesAndParentsShares() {
        Bench bench = bench("", 53);

        compareShares(bench, 6, Share::factor, 1e-6);
        compareShares(bench, 7, Share::level, 5e-5);
        comparePriorities(bench, """
            7549 0.0294444 0.0000000 0.1538462 0.3125000 0.1000000 1.0000000 333 125 267
            3062 0.0294444 0.0000000 0.0769231 0.1406250 1.0000000 0.1000000 250 94 400
            8700 0.0294444 1.0000000 0.3846154 0.7500000 0.1000000 0.1000000 2000 750 400
            11745 0.0294444 0.2500000 1.0000000 0.1562500 0.1000000 0.1000000 167 562 133
            1 0.0294444 0.0000000 0.8461538 0.1406250 0.1000000 0.1000000 83 31 133
            5563 0.0294444 0.0000000 0.4615385 0.1406250 0.1000000 0.1000000 83 31 133
            """);
    }

    @Test
    void classicWithDampeningAndSmallJobsRelativeToTime() {
        Bench bench = bench(
                "fair-share-algorithm=classic fair-share-dampening=2 multifactor-favor-small=yes multifactor-small-relative-to-time=yes",
                584);

        compareShares(bench, 8, Share::target, 1e-6);
        compareShares(bench, 9, Share::factor, 5e-6);
        comparePriorities(bench, """
            7367 0.3244444 0.0000000 0.0720495 0.9944444 0.1000000 1.0000000 333 125 267
            4344 0.3244444 0.0000000 0.1351231 0.9500000 1.0000000 0.1000000 250 94 400
            9984 0.3244444 1.0000000 0.4897937 0.6250000 0.1000000 0.1000000 2000 750 400
            12461 0.3244444 0.2500000 1.0000000 0.9995833 0.1000000 0.1000000 167 562 133
            1 0.3244444 0.0000000 1.0000000 0.7500000 0.1000000 0.1000000 83 31 133
            6557 0.3244444 0.0000000 0.4897937 0.9750000 0.1000000 0.1000000 83 31 133
            """);
    }

    private static void compareShares(Bench bench, int column, Function<Share, Double> figure, double tolerance) {
        List<Share> shares = bench.ranking.shares(bench.simulation.now());
        List<String[]> rows = rows(SSHARE);
        assertThat(shares).hasSameSizeAs(rows);
        for (int at = 0; at < rows.size(); at++) {
            String printed = rows.get(at)[column];
            if (!printed.equals("-")) {
                assertThat(figure.apply(shares.get(at)))
                        .as(String.join(" ", rows.get(at)))
                        .isCloseTo(Double.parseDouble(printed.replace("inf", "Infinity")), within(tolerance));
            }
        }
    }

    /** @param sprio for each job: its priority, its six factors, and its points for cores, memory and nodes */
    private static void comparePriorities(Bench bench, String sprio) {
        for (SimulatedJob job : bench.simulation.jobs()) {
            double[] printed = Stream.of(rows(sprio).get((int) job.id()))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            JobPriority priority = bench.explain(job);
            assertThat(priority.total()).isEqualTo(printed[0]);
            for (int at = 0; at < 9; at++) {
                JobPriority.Term term = priority.terms().get(at);
                assertThat(at < 6 ? term.value() : term.points())
                        .as(term.name())
                        .isCloseTo(printed[at + 1], within(at < 6 ? 5e-6 : 0.5));
            }
        }
    }

    private static Bench bench(String settings, long age) {
        List<Share> shares = rows(SSHARE).stream()
                .map(row -> new Share(
                        new Credential.Ref(row[0], row[1]),
                        row[2].equals("-") ? null : row[2],
                        row[3].equals("parent") ? null : Double.valueOf(row[3]),
                        null,
                        Double.valueOf(row[5]),
                        Double.valueOf(row[4]),
                        null,
                        null,
                        List.of()))
                .toList();
        List<Credential> credentials = List.of(
                credential("qos", "high", "", "priority=100"),
                credential("qos", "normal", "", "priority=10"),
                credential("account", "t1", "", "priority=3"),
                credential("association", "u005@deep", "deep", "priority=12"),
                new Credential(
                        "user",
                        "u005",
                        List.of("deep"),
                        List.of(new Credential.Ref("association", "u005@deep")),
                        Map.of(),
                        Map.of()));
        Snapshot snapshot = Snapshot.EMPTY
                .with(Part.SHARES, Reading.of(shares, Instant.EPOCH))
                .with(Part.CREDENTIALS, Reading.of(credentials, Instant.EPOCH))
                .with(Part.QUEUES, Reading.of(List.of(queue("batch", "1"), queue("debug", "10")), Instant.EPOCH));
        List<String[]> jobs = rows(JOBS);
        Bench bench = new Bench(
                WEIGHTS + settings,
                Community.of(snapshot, List.of("batch", "debug")),
                new Machine(
                        Collections.nCopies(4, new Amounts(8, 16_000 * Bench.MIB, 0)),
                        List.of(List.of(0, 1, 2), List.of(0))),
                new Particulars() {
                    @Override
                    public long nice(SimulatedJob job) {
                        return Long.parseLong(jobs.get((int) job.id())[8]);
                    }
                });
        IntStream.range(0, 4).forEach(node -> bench.simulation.setInService(node, false));
        for (String[] row : jobs) {
            int[] numbers = Stream.of(row).skip(3).mapToInt(Integer::parseInt).toArray();
            bench.submit(new JobSpec(
                            numbers[0],
                            numbers[1],
                            new Amounts(numbers[2], numbers[3] * Bench.MIB, 0),
                            60L * numbers[4],
                            1,
                            0)
                    .withOwner(new Owner(row[0], "hpc", row[1], row[2])));
        }
        bench.runUntil(age);
        assertThat(bench.simulation.jobs()).hasSameSizeAs(jobs);
        return bench;
    }

    private static Queue queue(String name, String priority) {
        return new Queue(name, QueueState.OPEN, "UP", false, null, Map.of(), null, null, Map.of("priority", priority));
    }

    private static List<String[]> rows(String table) {
        return table.lines().map(line -> line.split(" ")).toList();
    }
}
