package org.batchdeck.ui.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.junit.jupiter.api.Test;

class TimeLayoutTest {
    private static final double GAP = Double.NaN;
    private static final Box AREA = new Box(0, 0, 400, 100);

    @Test
    void aLineBreaksWhereValuesAreMissingAndALoneValueIsADot() {
        assertThat(layout(Plot.Shape.LINES, new Series("a", new double[] {10, 20, GAP, 100}))
                        .values())
                .map(mark -> ((Mark.Line) mark).points())
                .containsExactly(new int[] {50, 90, 150, 80}, new int[] {350, 0});
    }

    @Test
    void areasStandOnEachOtherAndAComparisonOnNone() {
        TimeLayout layout = layout(
                Plot.Shape.AREAS,
                new Series("a", new double[] {40, GAP, GAP, GAP}),
                new Series("b", new double[] {60, GAP, GAP, GAP}),
                new Series("before", new double[] {90, GAP, GAP, GAP}).asComparison());
        assertThat(layout.axes().top()).isEqualTo(100);
        assertThat(((Mark.Area) layout.values().get(1)).points())
                .containsExactly(0, 0, 50, 0, 100, 0, 100, 60, 50, 60, 0, 60);
        assertThat(layout.reading(0).entries())
                .map(entry -> entry.name() + " " + entry.value())
                .containsExactly("b 60", "a 40", "Total 100", "before 90");
        assertThat(layout.reading(1).entries()).map(entry -> entry.value()).containsOnly(Unit.UNKNOWN);
    }

    @Test
    void theAxisReachesTheTopOfABand() {
        Series load = new Series("a", new double[] {1, 1, 1, 1}).between(new double[4], new double[] {2, 2, 190, 2});
        assertThat(layout(Plot.Shape.LINES, load).axes().top()).isEqualTo(200);
    }

    @Test
    void aPointOnABarNamesItsStretchAndSeries() {
        TimeLayout layout =
                layout(Plot.Shape.BARS, new Series("a", new double[] {50, 30, 0, 0}), new Series("b", new double[] {
                    50, 30, 0, 0
                }));
        assertThat(layout.spotAt(150, 0)).isEqualTo(1);
        assertThat(Arrays.asList(layout.seriesAt(1, 80), layout.seriesAt(1, 50), layout.seriesAt(1, 20)))
                .containsExactly("a", "b", null);
    }

    @Test
    void aSingleStepHasItsTimeUnderItHoweverShort() {
        for (long seconds : new long[] {60, 3600, 86_400}) {
            Plot plot = new Plot(
                    Table.ofValues(List.of(), List.of()),
                    new Column("jobs", "Jobs", Unit.COUNT),
                    new long[] {60, 60 + seconds},
                    List.of(new Series("a", new double[] {1})),
                    Plot.Shape.BARS);
            assertThat(TimeLayout.in(
                                    new Room(AREA, 10, String::length),
                                    plot,
                                    Set.of(),
                                    new Zoom().axes(plot, Set.of()),
                                    ZoneOffset.UTC)
                            .marks())
                    .filteredOn(Mark.Label.class::isInstance)
                    .map(mark -> ((Mark.Label) mark).text())
                    .contains("From Thu 1 Jan 1970 00:01");
        }
    }

    private static TimeLayout layout(Plot.Shape shape, Series... series) {
        Plot plot = new Plot(
                Table.ofValues(List.of(), List.of()),
                new Column("jobs", "Jobs", Unit.COUNT),
                new long[] {0, 3600, 7200, 10_800, 14_400},
                List.of(series),
                shape);
        return new TimeLayout(
                new Room(AREA, 10, String::length),
                AREA,
                plot,
                Set.of(),
                new Zoom().axes(plot, Set.of()),
                ZoneOffset.UTC);
    }
}
