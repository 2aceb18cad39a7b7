package org.batchdeck.workload.internal.vacancy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.workload.internal.vacancy.Site.HOUR;
import static org.batchdeck.workload.internal.vacancy.Site.at;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.model.NodeState;
import org.junit.jupiter.api.Test;

class VacanciesTest {
    private static final Need AN_HOUR = Need.lasting(HOUR);

    private static Vacancy found(long hours, String... hosts) {
        return new Vacancy.Found(at(hours), List.of(hosts), null);
    }

    @Test
    void coresComeFreeAsJobsReachTheirLimits() {
        Site site = new Site().node("a", 8).node("b", 6).running("a", 8, 5L).running("b", 6, 2L);
        assertThat(site.earliest(AN_HOUR.cores(2))).isEqualTo(found(0, "b"));
        assertThat(site.earliest(AN_HOUR.nodes(1).wholeNodes())).isEqualTo(found(2, "b"));
        assertThat(site.earliest(AN_HOUR.cores(9))).isEqualTo(found(5, "a", "b"));
        assertThat(site.earliest(AN_HOUR.hosts(List.of("a", "b")))).isEqualTo(found(5, "a", "b"));
        assertThat(site.earliest(AN_HOUR.tasks(1, new Need.Task(3, 0)))).isEqualTo(found(2, "b"));
    }

    @Test
    void whatHasNoKnownEndIsNeverFree() {
        assertThat(new Site().node("a", 8).running("a", 8, null).earliest(AN_HOUR))
                .isInstanceOf(Vacancy.Unknown.class);
        assertThat(new Site().node("hidden-jobs", 8).earliest(AN_HOUR)).isInstanceOf(Vacancy.Unknown.class);
        assertThat(new Site()
                        .node("a", NodeState.DRAINED, 0, 0)
                        .earliest(AN_HOUR)
                        .toString())
                .contains("in service");
    }

    @Test
    void aJobPastItsLimitHasNotMadeRoomYet() {
        assertThat(new Site().node("a", 8).running("a", 8, -1L).earliest(AN_HOUR))
                .isEqualTo(new Vacancy.Found(at(0).plusSeconds(60), List.of("a"), null));
    }

    @Test
    void theNodesOwnFigureSettlesHowAJobIsSpread() {
        Site site = new Site().node("a", 8).node("b", 2).running("a,b", 10, 3L);
        assertThat(site.earliest(AN_HOUR.cores(6))).isEqualTo(found(0, "b"));
        assertThat(site.earliest(AN_HOUR.cores(7))).isEqualTo(found(3, "a"));
    }

    @Test
    void onlyNodesWithTheGpusMemoryFeaturesAndQueueWillDo() {
        Site site = new Site()
                .node("a", 0)
                .node("g", NodeState.ALLOCATED, 8, 2, "fast")
                .running("g", 8, 4L);
        assertThat(site.earliest(AN_HOUR.onEachNode(2, 0))).isEqualTo(found(4, "g"));
        assertThat(site.earliest(AN_HOUR.features(List.of("fast")))).isEqualTo(found(4, "g"));
        assertThat(site.earliest(AN_HOUR.tasks(3, new Need.Task(1, 4000)))).isEqualTo(found(4, "a", "g"));
        assertThat(site.earliest(AN_HOUR.onEachNode(0, 8001))).isInstanceOf(Vacancy.Unknown.class);
        assertThat(site.earliest(AN_HOUR.queues(List.of("other")))).isInstanceOf(Vacancy.Unknown.class);
    }

    @Test
    void aNeedFitsBeforeAReservationOnlyIfItEndsInTime() {
        Site site = new Site().node("a", 0).reserved("a", null, 2, 6, "");
        assertThat(site.earliest(Need.lasting(2 * HOUR))).isEqualTo(found(0, "a"));
        assertThat(site.earliest(Need.lasting(2 * HOUR + 1))).isEqualTo(found(6, "a"));
        assertThat(site.earliest(Need.lasting(null))).isEqualTo(found(6, "a"));
    }

    @Test
    void aRepeatingReservationComesBack() {
        Need twoDays = Need.lasting(48 * HOUR);
        assertThat(new Site().node("a", 0).reserved("a", null, 1, 2, "weekdays").earliest(twoDays))
                .isEqualTo(found(2, "a"));
        assertThat(new Site().node("a", 0).reserved("a", null, 1, 2, "daily").earliest(twoDays))
                .isInstanceOf(Vacancy.Unknown.class);
    }

    @Test
    void itAgreesWithTryingEveryHour() {
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            Site site = new Site();
            int[][] used = new int[3][40];
            for (int node = 0; node < used.length; node++) {
                site.node("n" + node, 0);
                for (int count = random.nextInt(6); count > 0; count--) {
                    int from = random.nextInt(20);
                    int until = from + 1 + random.nextInt(8);
                    int cores = 1 + random.nextInt(8);
                    site.reserved("n" + node, cores, from, until, "");
                    for (int hour = from; hour < until; hour++) {
                        used[node][hour] += cores;
                    }
                }
            }
            int hours = 1 + random.nextInt(6);
            int cores = 1 + random.nextInt(24);
            int first = IntStream.range(0, 30)
                    .filter(start -> Stream.of(used)
                                    .mapToInt(node -> Math.max(
                                            0,
                                            8
                                                    - Arrays.stream(node, start, start + hours)
                                                            .max()
                                                            .orElseThrow()))
                                    .sum()
                            >= cores)
                    .findFirst()
                    .orElseThrow();
            assertThat(((Vacancy.Found) site.earliest(Need.lasting(hours * HOUR).cores(cores))).start())
                    .isEqualTo(at(first));
        }
    }
}
