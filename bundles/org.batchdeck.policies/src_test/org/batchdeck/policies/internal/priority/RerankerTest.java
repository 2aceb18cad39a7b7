package org.batchdeck.policies.internal.priority;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Policy;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RerankerTest {
    private static final JobPriority.Weighing SHARE = new JobPriority.Weighing("share", "share-cap");

    @Test
    void theWorkedFairShareExampleComesOutOfItsWeights() {
        JobPriority job = new JobPriority(
                "1", null, 0, List.of(term("user", 5.0, 0), term("account", -10.0, 0), term("qos", 0.0, 0)));
        Reranking after =
                reranker(Map.of(), job).under(Map.of("share", "100", "user", "10", "account", "30", "qos", "40"));
        assertEquals(-25_000, after.moves().getFirst().total());
    }

    @Test
    void capsBindAtBothLevelsAndWhatNoTermAccountsForStays() {
        Reranker queue = reranker(
                Map.of("share", "2", "user", "1"),
                new JobPriority("9", null, 1020, List.of(term("user", 10.0, 20))),
                new JobPriority("10", null, 200, List.of(term("user", 100.0, 200))));
        assertEquals(List.of("9 1020.0 0", "10 200.0 0"), places(queue.under(Map.of())));
        assertEquals(List.of("10 2000.0 1", "9 1200.0 -1"), places(queue.under(Map.of("user", "10"))));
        assertEquals(List.of("9 1200.0 0", "10 1000.0 0"), places(queue.under(Map.of("user", "10", "user-cap", "50"))));
        assertEquals(
                List.of("9 1200.0 0", "10 300.0 0"), places(queue.under(Map.of("user", "10", "share-cap", "150"))));
        // Unset, the component's weight is its usual 1.
        assertEquals(List.of("9 1010.0 0", "10 100.0 0"), places(queue.under(Map.of("share", ""))));
    }

    @Test
    void jobsThatAnEditMakesEqualGoByTheirIdsWhereTotalsAreCutToWholePoints() {
        Reranker queue = reranker(
                Map.of("user", "500", "qos", "1"),
                new JobPriority("2", null, 178, List.of(term("user", 0.15625, 78.125), term("qos", 100.5, 100.5))),
                new JobPriority("1", null, 170, List.of(term("user", 0.140625, 70.3125), term("qos", 100.5, 100.5))));
        assertEquals(List.of("1 100.0 1", "2 100.0 -1"), places(queue.under(Map.of("user", "0"))));
        assertEquals(List.of("2 256.0 0", "1 241.0 0"), places(queue.under(Map.of("user", "1000"))));
    }

    @Test
    void whatCannotBeKnownIsSaidAndMovesNothing() {
        Reranker queue = reranker(
                Map.of("user", "4"),
                new JobPriority("1", null, 8, List.of(term("user", null, 8), term("qos", null, 0))));
        assertEquals(List.of("1 10.0 0"), places(queue.under(Map.of("user", "5"))));
        Reranking blind = queue.under(Map.of("qos", "7", "max-age", "60"));
        assertEquals(List.of("1 8.0 0"), places(blind));
        assertEquals(List.of("Fair share"), blind.unknown());
        assertEquals("Not shown here: max-age.", blind.sentences(id -> id).getLast());
    }

    @Test
    void aQueueRanksAsIfTheSchedulerHadTheOtherWeights() {
        Random random = new Random(7);
        double[][] values = Stream.generate(() -> new double[] {random.nextInt(9), random.nextInt(9) - 4})
                .limit(2000)
                .toArray(double[][]::new);
        Reranking after = reranker(Map.of("user", "3", "qos", "1"), weighed(values, 3, 1))
                .under(Map.of("user", "1", "qos", "-5"));
        assertEquals(
                queueOf(weighed(values, 1, -5)).stream()
                        .map(one -> one.id() + " " + (one.priority().total() + 0.0))
                        .toList(),
                after.moves().stream()
                        .map(move -> move.waiter().id() + " " + move.total())
                        .toList());
        assertEquals(0, after.moves().stream().mapToInt(Reranking.Move::gain).sum());
    }

    @Test
    void percentagesAreOfThePointsWithoutTheirSigns() {
        List<Waiter> queue = queueOf(
                new JobPriority(
                        "1", null, 20, List.of(term("user", 1.0, 30), term("qos", 1.0, -10), term("group", 1.0, 0))),
                new JobPriority("2", null, 0, List.of()));
        Table rows = Table.of(
                new PrioritiesDataset()
                        .fields(
                                queue,
                                new Request(
                                        List.of(),
                                        Period.ALL,
                                        ZoneOffset.UTC,
                                        Map.of("as", "percentages", "by", "subcomponent"))),
                queue);
        assertEquals(0.75, rows.value(0, "fair-share-user-part"));
        assertEquals(-0.25, rows.value(0, "fair-share-qos-part"));
        assertNull(rows.value(1, "fair-share-qos-part"));
        assertEquals(
                List.of(
                        new Breakdown.Portion("Fair share: user", 15, 0.75),
                        new Breakdown.Portion("Fair share: qos", -5, -0.25)),
                Breakdown.of(queue, true).portions());
    }

    static JobPriority.Term term(String name, @Nullable Double value, double points) {
        return new JobPriority.Term(
                "Fair share", name, value, points, new JobPriority.Weighing(name, name + "-cap"), SHARE);
    }

    static Reranker reranker(Map<String, String> settings, JobPriority... jobs) {
        return new Reranker(queueOf(jobs), new Weights(new Policy(settings, Map.of()), Map.of("share", "1")));
    }

    private static JobPriority[] weighed(double[][] values, int user, int qos) {
        return IntStream.range(0, values.length)
                .mapToObj(at -> new JobPriority(
                        Integer.toString(at),
                        null,
                        user * values[at][0] + qos * values[at][1] + 0.0,
                        List.of(
                                term("user", values[at][0], user * values[at][0]),
                                term("qos", values[at][1], qos * values[at][1]))))
                .toArray(JobPriority[]::new);
    }

    private static List<Waiter> queueOf(JobPriority... jobs) {
        return Waiter.in(Snapshot.EMPTY.with(Part.PRIORITIES, Reading.of(List.of(jobs), Instant.EPOCH)));
    }

    private static List<String> places(Reranking after) {
        return after.moves().stream()
                .map(move -> move.waiter().id() + " " + move.total() + " " + move.gain())
                .toList();
    }
}
