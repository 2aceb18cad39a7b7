package org.batchdeck.workload.internal.sizing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.batchdeck.workload.internal.site.Rates;
import org.batchdeck.workload.internal.site.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private static final long GIB = 1L << 30;

    @TempDir
    Path folder;

    @Test
    void theWorkedExampleMovesOnceAt300SecondsToEightCores() throws IOException {
        Recorded run = job(16, 8, new double[] {1200, 0.5, 4});
        Replayed free = replay(run, "pause=0s");
        assertThat(figures(free, "moves core-seconds original-core-seconds run cost pinned"))
                .containsExactly(1, 12_000L, 19_200L, 1200L, null, false);
        assertThat(moves(free)).containsExactly("300 CPU low 8 8G");
        // The pause is spent at the new size.
        assertThat(figures(replay(run, "core-hour=3.6"), "run core-seconds cost original-cost"))
                .containsExactly(1260L, 12_480L, new BigDecimal("12.48"), new BigDecimal("19.20"));
        assertThat(moves(replay(run, "pause=0s cpu-min=12"))).containsExactly("300 CPU low 12 8G");
        assertThat(moves(replay(run, "pause=0s step=auto"))).containsExactly("300 CPU low 1 8G");
        assertThat(moves(replay(run, "lower-for=20m"))).isEmpty();
    }

    @Test
    void aMoveRestartsBothTimersAndNoSizeIsBelowTheUse() throws IOException {
        assertThat(moves(replay(job(16, 64, new double[] {1200, 0.5, 2}), "pause=0s memory-lower-for=400s")))
                .containsExactly("300 CPU low 8 64G", "700 Memory low 8 32G");
        assertThat(moves(replay(job(16, 8, new double[] {400, 11.5, 4}), "cpu-lower=75%")))
                .containsExactly("300 CPU low 12 8G", "390 CPU high 18 8G");
        Recorded leaking = job(4, 64, new double[] {400, 2, 1}, new double[] {200, 2, 40});
        assertThat(moves(replay(leaking, "pause=0s")))
                .containsExactly("300 Memory low 4 32G", "400 Memory outgrew its size 4 48G");
        assertThatThrownBy(() -> replay(leaking, "memory-max=32G")).hasMessageContaining("no size within the limits");
    }

    @Test
    void aShrunkJobTakesLongerForABurstAndAPinnedOneGetsNoFaster() throws IOException {
        // 30 s on 8 cores do 15 s of the burst's work.
        Replayed burst =
                replay(job(16, 8, new double[] {400, 0.5, 4}, new double[] {200, 16, 4}), "pause=0s cpu-max=16");
        assertThat(moves(burst)).containsExactly("300 CPU low 8 8G", "430 CPU high 16 8G");
        assertThat(figures(burst, "run")).containsExactly(615L);
        Replayed pinned = replay(job(4, 8, new double[] {600, 4, 4}), "pause=0s");
        assertThat(figures(pinned, "moves run core-seconds pinned")).containsExactly(1, 600L, 4 * 30 + 6 * 570L, true);
        assertThat(pinned.summary().notices())
                .singleElement()
                .asString()
                .contains("pinned at its limit of 4 cores", "no speed-up");
    }

    @Test
    void swapMovesOnceAndAGapMovesNothing() throws IOException {
        Recorded swapping = job(4, 8, new double[] {100, 2, 6, 0}, new double[] {100, 2, 6, 1});
        assertThat(moves(replay(swapping, "move-on-swap=yes"))).containsExactly("100 First use of swap 4 12G");
        assertThat(moves(replay(swapping, ""))).isEmpty();
        Replayed gap =
                replay(job(16, 8, new double[] {200, 0.5, 4}, new double[] {600}, new double[] {200, 0.5, 4}), "");
        assertThat(moves(gap)).isEmpty();
        assertThat(gap.summary().notices().getFirst().sentence()).contains("not sampled for 60%");
    }

    @Test
    void aCatalogueGivesTheCheapestTypeThatFitsAndTheSearchFindsLess() throws IOException {
        Path file = Files.writeString(
                folder.resolve("types.csv"),
                "\uFEFFPrices\r\nName;vCPUs;Memory (GiB);Price\r\nbig;16;64;3,6\r\nexact;8;32;2,4\r\nodd;12;16;1,8\r\nsmall;2;8;0,36\r\nhuge;64;2.048;20\r\nTotal;102;2.168;28,16\r\n");
        assertThat(Catalogue.read(file).types()).last().isEqualTo(new Size("huge", 64, 2048 * GIB, 0, 20.0));
        Recorded run = job(16, 64, new double[] {3600, 0.7, 4});
        Map<SizingSetting, String> typed =
                new HashMap<>(Map.of(SizingSetting.CATALOGUE, file.toString(), SizingSetting.PAUSE, "0s"));
        assertThat(moves(run.replay(typed))).containsExactly("300 CPU low 12 16G");
        assertThat(figures(run.replay(typed), "cost original-cost"))
                .containsExactly(new BigDecimal("1.95"), new BigDecimal("3.60"));
        typed.putAll(run.cheapest(typed));
        // A minute on the first type, and the rest on the cheapest.
        assertThat(figures(run.replay(typed), "cost")).containsExactly(new BigDecimal("0.4140"));
        Recorded full = job(4, 8, new double[] {600, 4, 7.5});
        assertThat(moves(full.replay(full.cheapest(Map.of())))).isEmpty();
    }

    @Test
    void anyReplayKeepsToItsLimitsAndDoesAllTheWork() throws IOException {
        Random random = new Random(8);
        for (int round = 0; round < 25; round++) {
            double[][] phases = Stream.generate(() -> new double[] {
                        20 + 20 * random.nextInt(40),
                        32 * Math.pow(random.nextDouble(), 3),
                        60 * Math.pow(random.nextDouble(), 3)
                    })
                    .limit(6)
                    .toArray(double[][]::new);
            Replayed replayed = replay(
                    job(32, 64, phases),
                    "cpu-min=2 cpu-max=40 memory-max=80G lower-for=1m lower=" + random.nextInt(80) + "% step="
                            + (round % 3 == 0 ? "auto" : 1 + random.nextInt(100) + "%"));
            List<Object> figures = figures(replayed, "moves run original-run core-seconds");
            assertThat((Long) figures.get(1))
                    .isGreaterThanOrEqualTo((Long) figures.get(2) + 60L * (Integer) figures.get(0));
            assertThat((Long) figures.get(3)).isGreaterThanOrEqualTo((long)
                    Stream.of(phases).mapToDouble(phase -> phase[0] * phase[1]).sum());
            Table sizes = replayed.sizes();
            for (int row = 0; row < sizes.size(); row++) {
                assertThat((Long) sizes.value(row, "cores")).isBetween(2L, 40L);
                assertThat((Long) sizes.value(row, "memory"))
                        .isBetween((Long) Objects.requireNonNullElse(sizes.value(row, "memory-used"), 1L), 80 * GIB);
            }
        }
    }

    @Test
    void badSettingsAndFilesAreNamed() throws IOException {
        Recorded run = job(4, 8, new double[] {100, 2, 4});
        Map.of(
                        "upper=90",
                        "cpu-upper: ",
                        "memory-lower=95%",
                        "below memory-upper",
                        "pause=30",
                        "needs a unit",
                        "cpu-min=8 cpu-max=2",
                        "above cpu-max",
                        "speed=2",
                        "speed")
                .forEach((settings, words) -> assertThatThrownBy(() -> replay(run, settings))
                        .isInstanceOf(Fault.class)
                        .hasMessageContaining(words));
        for (Map.Entry<String, String> bad : Map.of(
                        "20,-1,5,1",
                        "line 3: cpu-cores",
                        "20,\"1,250\",5,1",
                        "decimal comma",
                        "20,1,5,2",
                        "ran again",
                        "0,2,5,1",
                        "same time",
                        "3/4/27,1,5,1",
                        "line 3: time",
                        "",
                        "only one sample")
                .entrySet()) {
            Path file = Files.writeString(
                    folder.resolve("bad.csv"), "time,cpu-cores,memory-bytes,attempt\n0,1,5,1\n" + bad.getKey());
            assertThatThrownBy(() -> MetricsFile.read(file, ZoneOffset.UTC))
                    .isInstanceOf(Fault.class)
                    .hasMessageContaining(bad.getValue());
        }
    }

    /** Each phase is its seconds, then unless it is a gap its cores, GiB of memory and perhaps of swap. */
    private Recorded job(int cores, int gib, double[]... phases) throws IOException {
        Instant time = Instant.parse("2027-03-10T08:00:00Z");
        StringBuilder text = new StringBuilder("time,cpu-cores,memory-bytes,swap-bytes\n" + time + ",,,\n");
        for (double[] phase : phases) {
            for (int second = 0; second < phase[0]; second += 20) {
                time = time.plusSeconds(20);
                if (phase.length > 1) {
                    text.append(time + "," + phase[1] + "," + (long) (phase[2] * GIB) + ","
                            + (phase.length > 3 ? (long) (phase[3] * GIB) : "") + "\n");
                }
            }
        }
        return Recorded.of(
                MetricsFile.read(Files.writeString(folder.resolve("metrics.csv"), text), ZoneOffset.UTC),
                cores,
                gib * GIB,
                Site.UNKNOWN,
                Rates.NONE);
    }

    private static Replayed replay(Recorded run, String settings) {
        return run.replay(SizingSetting.named(Words.items(settings.replace(' ', ',')).stream()
                .map(pair -> pair.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]))));
    }

    private static List<Object> figures(Replayed replayed, String ids) {
        return Stream.of(ids.split(" "))
                .map(id -> replayed.summary().value(0, id))
                .toList();
    }

    private static List<String> moves(Replayed replayed) {
        Table moves = replayed.moves();
        return IntStream.range(0, moves.size())
                .mapToObj(row -> moves.value(row, "after") + " " + moves.value(row, "reason") + " "
                        + moves.value(row, "cores") + " " + Sizes.exactly((Long) moves.value(row, "memory")))
                .toList();
    }
}
