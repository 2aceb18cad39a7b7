package org.batchdeck.simulator.priority;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.batchdeck.simulator.priority.Bench.community;
import static org.batchdeck.simulator.priority.Bench.credential;
import static org.batchdeck.simulator.priority.Bench.job;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.SimulatedJob;
import org.junit.jupiter.api.Test;

class MultifactorTest {
    private static final Machine ONE = Machine.uniform(1, new Amounts(1, 0, 0));

    @Test
    void fairTree() {
        Bench bench = new Bench(
                "priority=multifactor",
                tree(100, "A - 40 45", "a1 A 30 20", "a2 A 10 25", "B - 60 25", "b1 B 25 25", "b2 B 35 0"),
                ONE);

        assertThat(Stream.of("b2", "b1", "a1", "a2")
                        .map(user -> bench.share(user).factor()))
                .containsExactly(1.0, 0.75, 0.5, 0.25);
    }

    @Test
    void classic() {
        Bench bench = new Bench(
                "priority=multifactor fair-share-algorithm=classic",
                tree(
                        100,
                        "A - 40 45",
                        "B A 30 20",
                        "u1 B 1 20",
                        "C A 10 25",
                        "u2 C 1 25",
                        "u3 C 1 0",
                        "D - 60 25",
                        "E D 25 25",
                        "u4 E 1 25",
                        "F D 35 0",
                        "u5 F 1 0"),
                ONE);

        assertThat(Stream.of("u1", "u2", "u3", "u4", "u5")
                        .mapToDouble(user -> bench.share(user).factor())
                        .toArray())
                .containsExactly(new double[] {0.408479, 0.022097, 0.125, 0.5, 0.749154}, within(5e-7));
    }

    @Test
    void partitionsCountByTheirFactorsAndAHigherTierGoesFirst() {
        Community queues = Community.of(
                List.of(),
                Map.of("a", Map.of("priority", "20"), "b", Map.of("priority", "10", Community.TIER, "2")),
                List.of("a", "b"),
                List.of());
        Bench bench = new Bench(
                "priority=multifactor multifactor-partition=5000",
                queues,
                new Machine(ONE.nodes(), List.of(List.of(0), List.of(0))));
        bench.submit(job("ana", "", 1, 60));
        SimulatedJob inA = bench.submit(job("ana", "", 1, 60));
        SimulatedJob inB = bench.submit(job("ana", "", 1, 60).withQueue(1));

        assertThat(Stream.of(inA, inB).map(one -> bench.explain(one).total())).containsExactly(5000.0, 2500.0);
        bench.runUntil(1000);
        assertThat(inB.start()).isLessThan(inA.start());
        Bench raw = new Bench(
                "priority=multifactor multifactor-partition=5000 multifactor-not-normalized=partition", queues, ONE);
        assertThat(raw.explain(raw.submit(job("ana", "", 1, 60))).total()).isEqualTo(100_000);
    }

    @Test
    void usageHalvesAndStrangersTakeTurns() {
        Bench bench = new Bench(
                "priority=multifactor multifactor-fair-share=1000 fair-share-half-life=3000",
                Community.strangers(List.of()),
                ONE);
        List<SimulatedJob> jobs = Stream.of("ana", "ana", "ben", "ben")
                .map(user -> bench.submit(job(user, "lab", 1, 3000)))
                .toList();
        bench.runUntil(12_000);
        double used = bench.share("ana").coreSeconds();
        bench.runUntil(15_000);

        assertThat(jobs).extracting(SimulatedJob::start).containsExactly(0L, 6000L, 3000L, 9000L);
        assertThat(used).isCloseTo(1500 / Math.log(2) * (0.125 + 0.5), within(1e-6));
        assertThat(bench.share("ana").coreSeconds()).isCloseTo(used / 2, within(1e-6));
    }

    @Test
    void aRunGoesOnExactlyFromWhatWasWritten() throws IOException {
        Community circle = community(credential("account", "lab", "top", ""), credential("account", "top", "lab", ""));
        Bench bench = new Bench("priority=multifactor", circle, ONE);
        SimulatedJob running = bench.submit(job("ana", "lab", 1, 9000));
        bench.runUntil(1234);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bench.simulation.write(new DataOutputStream(bytes), List.of(running));
        Bench copy = new Bench("priority=multifactor", circle, ONE);
        copy.simulation.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));

        bench.runUntil(20_000);
        copy.runUntil(20_000);
        assertThat(copy.ranking.shares(20_000)).hasSize(3).isEqualTo(bench.ranking.shares(20_000));
    }

    /** @param rows each a name, its parent, its shares and its usage; accounts have capital letters */
    private static Community tree(double total, String... rows) {
        return Community.of(
                List.of(),
                Map.of(),
                List.of(),
                Stream.of(rows)
                        .map(row -> row.split(" "))
                        .map(row -> new Share(
                                new Credential.Ref(row[0].matches("[A-Z]") ? "account" : "user", row[0]),
                                row[1].equals("-") ? null : row[1],
                                Double.valueOf(row[2]),
                                null,
                                Double.parseDouble(row[3]) / total,
                                Double.valueOf(row[3]),
                                null,
                                null,
                                List.of()))
                        .toList());
    }
}
