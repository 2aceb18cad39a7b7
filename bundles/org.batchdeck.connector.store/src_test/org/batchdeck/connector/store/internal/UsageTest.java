package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.batchdeck.connector.store.internal.Draft.at;
import static org.batchdeck.connector.store.internal.Draft.ran;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.model.JobState;
import org.junit.jupiter.api.Test;

class UsageTest extends StoreFixture {
    private static final Set<Usage.Amount> ALL = EnumSet.allOf(Usage.Amount.class);
    private static final Set<JobState> ANY = EnumSet.allOf(JobState.class);
    private static final Set<JobState> PAYING = EnumSet.complementOf(EnumSet.of(JobState.NODE_FAIL));
    private static final long PER_CORE = 2L << 30;
    private static final Map<String, String> TYPES = Map.of("n01", "fat", "n02.example.org", "fat", "n03", "thin");
    private static final Map<String, Map<String, Integer>> MIXES = Map.of(
            "n[01-04]",
            Map.of("fat", 2, "thin", 1, "", 1),
            "n02",
            Map.of("fat", 1),
            "n03.example.org",
            Map.of("thin", 1),
            "n[",
            Map.of());

    @Property(seed = "6", tries = 4, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void everySumAgreesWithEachAttemptCutByHandAndWithTheStatistics(@ForAll long seed) {
        Random random = new Random(seed);
        List<Draft> log = RandomLog.of(random, 200).attempts();
        List<String> lists = MIXES.keySet().stream().sorted().toList();
        for (Draft draft : log) {
            draft.billing = random.nextBoolean() ? null : random.nextLong(500);
            draft.hosts = random.nextInt(6) == 0 ? null : lists.get(random.nextInt(lists.size()));
        }
        Site site = freshSite();
        site.load(log);
        ZoneId zone = ZoneId.of("Europe/Berlin");
        Instant from = RandomLog.BEGIN.plusSeconds(random.nextInt(3 * 24) * 3600L);
        Instant to = from.plusSeconds(7L * RandomLog.DAY);
        List<Instant> edges = Step.DAY.edges(from, to, zone);

        Map<List<Object>, Double> expected = new HashMap<>();
        for (Draft it : log) {
            for (int slice = 0; it.start != null && PAYING.contains(it.state) && slice < edges.size() - 1; slice++) {
                boolean instant = it.run == 0 && new Period(edges.get(slice), edges.get(slice + 1)).holds(it.start);
                long seconds = ranBy(it, edges.get(slice + 1)) - ranBy(it, edges.get(slice));
                for (Usage.Amount amount : instant || seconds > 0 ? ALL : Set.<Usage.Amount>of()) {
                    Double taken = taken(it, amount, seconds);
                    List<Object> key = Arrays.asList(
                            slice,
                            it.user,
                            it.account,
                            it.queue,
                            it.qos,
                            it.requestedQos == null ? it.qos : it.requestedQos,
                            it.hosts == null ? Map.of() : MIXES.get(it.hosts),
                            amount,
                            taken == null);
                    expected.merge(key, taken == null ? 1 : taken, taken == null ? (a, b) -> a : Double::sum);
                }
            }
        }
        List<Usage> sums = store.usage(site.cluster(), new Usage.Query(edges, PAYING, ALL, PER_CORE, TYPES, true));
        Map<List<Object>, Double> found = new HashMap<>();
        for (Usage sum : sums) {
            for (Usage.Amount amount : ALL) {
                BigDecimal taken = sum.amounts().get(amount);
                List<Object> key = Arrays.asList(
                        sum.slice(),
                        sum.owner().user(),
                        sum.owner().account(),
                        sum.owner().queue(),
                        sum.owner().qos(),
                        sum.requestedQos(),
                        sum.nodeTypes(),
                        amount,
                        taken == null);
                found.merge(key, taken == null ? 1 : taken.doubleValue(), taken == null ? (a, b) -> a : Double::sum);
            }
        }
        expected.values().removeIf(value -> value == 0);
        found.values().removeIf(value -> value == 0);
        assertThat(found.keySet()).hasSizeGreaterThan(500);
        assertThat(found.keySet().stream()
                        .filter(key -> !expected.containsKey(key))
                        .map(String::valueOf))
                .isEmpty();
        expected.forEach(
                (key, value) -> assertThat(found.get(key)).as("%s", key).isCloseTo(value, within(1e-3 + value * 1e-6)));

        List<List<Object>> days =
                site.ask(new Question(List.of(Metric.CORE_SECONDS), List.of(), Step.DAY, new Period(from, to), zone));
        List<Usage> all =
                store.usage(site.cluster(), new Usage.Query(edges, ANY, Set.of(Usage.Amount.CORES), 1, null, false));
        for (int day = 0; day < days.size(); day++) {
            int slice = day;
            assertThat(all.stream()
                            .filter(sum -> sum.slice() == slice)
                            .mapToLong(
                                    sum -> sum.amounts().get(Usage.Amount.CORES).longValueExact())
                            .sum())
                    .isEqualTo(((Number) days.get(day).get(1)).longValue());
        }
    }

    @Test
    void twoCoresAnd768MegabytesAreThreeProcessorEquivalentsWhereACoreHas256() {
        site.load(ran("1", "03-31T23:00", "04-01T02:00").cores(2).with(it -> it.memory = 768L << 20));
        Usage.Query query = new Usage.Query(
                List.of(at("03-01T00:00"), at("04-01T00:00")),
                ANY,
                Set.of(Usage.Amount.PROCESSOR_EQUIVALENTS),
                256L << 20,
                null,
                false);
        assertThat(store.usage("alpha", query).getFirst().amounts().get(Usage.Amount.PROCESSOR_EQUIVALENTS))
                .isEqualByComparingTo("10800");
        site.load(ran("2", "03-10T00:00", "03-10T01:00").cores(5).with(it -> it.memory = 1L));
        assertThat(store.usage("alpha", query).getFirst().amounts().get(Usage.Amount.PROCESSOR_EQUIVALENTS))
                .isEqualByComparingTo("28800");
    }

    private static long ranBy(Draft it, Instant moment) {
        long length = Duration.between(it.start, it.end).toSeconds();
        return length == 0
                ? 0
                : it.run * Math.clamp(Duration.between(it.start, moment).toSeconds(), 0, length) / length;
    }

    private static Double taken(Draft it, Usage.Amount amount, long seconds) {
        Double cpu = it.cpu == null ? null : it.run == 0 ? it.cpu : it.cpu * seconds / it.run;
        Double taken = switch (amount) {
            case WALL -> times(1, seconds);
            case CORES -> times(it.cores, seconds);
            case GPUS -> times(it.gpus, seconds);
            case MEMORY_GIB -> times(it.memory, seconds / 0x1p30);
            case BILLING_UNITS -> times(it.billing, seconds);
            case PROCESSOR_EQUIVALENTS ->
                larger(times(it.cores, seconds), times(it.memory, (double) seconds / PER_CORE));
            case USED_CORES -> cpu;
            case USED_GPUS ->
                it.gpus == null || it.gpus == 0
                        ? times(it.gpus, 0)
                        : times(it.gpuUse == null ? null : Math.round(it.gpuUse * 1e6), it.gpus * seconds / 1e6);
            case USED_MEMORY_GIB -> times(it.peak, seconds / 0x1p30);
            case USED_PROCESSOR_EQUIVALENTS -> larger(cpu, times(it.peak, (double) seconds / PER_CORE));
        };
        return taken == null && seconds == 0 ? Double.valueOf(0) : taken;
    }

    private static Double times(Number amount, double factor) {
        return amount == null ? null : amount.doubleValue() * factor;
    }

    private static Double larger(Double one, Double other) {
        return one == null || other == null ? null : Math.max(one, other);
    }
}
