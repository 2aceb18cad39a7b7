package org.batchdeck.ui.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.junit.jupiter.api.Test;

class LayoutTest {
    private static final Table NONE = Table.ofValues(List.of(), List.of());
    private static final Column JOBS = new Column("jobs", "Jobs", Unit.COUNT);
    private static final Room ROOM = new Room(new Box(0, 0, 600, 300), 14, text -> 7 * text.length());

    @Test
    void everyOneOfManyBarsCanBeScrolledToAndPointedAt() {
        Bars bars = new Bars(
                NONE,
                JOBS,
                IntStream.range(0, 200).mapToObj(index -> "u" + index).toList(),
                List.of(new Series("Jobs", new double[200])));
        int first = 0;
        for (int spot : new int[] {0, 57, 199, 3}) {
            first = new BarsLayout(ROOM, bars, Set.of(), first).firstToSee(spot);
            BarsLayout layout = new BarsLayout(ROOM, bars, Set.of(), first);
            assertThat(layout.boxOf(spot).bottom()).isBetween(1, 300);
            assertThat(layout.reading(layout.spotAt(100, layout.boxOf(spot).y()))
                            .heading())
                    .isEqualTo("u" + spot);
        }
    }

    @Test
    void aPiesSharesAreOfTheSlicesThatAreShownAndKnown() {
        Pie pie = new Pie(NONE, JOBS, List.of(slice("a", 60), slice("b", 30), slice("c", Double.NaN), slice("d", 10)));
        PieLayout layout = new PieLayout(ROOM, pie, Set.of("a"));
        assertThat(IntStream.of(1, 2, 3)
                        .mapToObj(
                                spot -> layout.reading(spot).entries().getLast().value()))
                .containsExactly("75.0%", Unit.UNKNOWN, "25.0%");
        Box circle = ((Mark.Wedge) layout.marks().getFirst()).box();
        assertThat(layout.spotAt(circle.x() + circle.width() / 4, circle.y() + circle.height() / 4))
                .isEqualTo(3);
        assertThat(layout.spotAt(circle.x() + circle.width() / 4, circle.y() + circle.height() * 3 / 4))
                .isEqualTo(1);
    }

    @Test
    void anUnknownCellIsNotAZeroAndArrowsStopAtTheEdges() {
        HeatMap.Side two = new HeatMap.Side("", List.of("x", "y"));
        HeatLayout layout = new HeatLayout(ROOM, new HeatMap(NONE, JOBS, two, two, new double[] {0, Double.NaN, 5, 9}));
        assertThat(IntStream.of(0, 1).mapToObj(spot -> layout.reading(spot).heading()))
                .containsExactly("Jobs: 0", "Jobs: " + Unit.UNKNOWN);
        assertThat(List.of(layout.next(1, 1, 0), layout.next(1, 0, 1), layout.next(2, -1, 0)))
                .containsExactly(1, 3, 2);
    }

    private static Series slice(String name, double value) {
        return new Series(name, new double[] {value});
    }

    @Test
    void stackedBarsFollowEachOtherAndEndInTheirSum() {
        Bars bars = new Bars(
                NONE,
                JOBS,
                List.of("x"),
                List.of(slice("a", 6), slice("b", Double.NaN), slice("c", 3), slice("d", 50)),
                true);
        List<Mark> marks = new BarsLayout(ROOM, bars, Set.of("d"), 0).marks();
        List<Box> parts = marks.stream()
                .flatMap(
                        mark -> mark instanceof Mark.Block(Box box, Hue.Numbered hue) ? Stream.of(box) : Stream.empty())
                .toList();
        assertThat(parts).hasSize(2);
        assertThat(parts.getLast().x()).isEqualTo(parts.getFirst().right());
        assertThat(((Mark.Label) marks.getLast()).text()).isEqualTo("9");
    }
}
