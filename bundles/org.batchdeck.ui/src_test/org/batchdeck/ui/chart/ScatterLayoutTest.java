package org.batchdeck.ui.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.junit.jupiter.api.Test;

class ScatterLayoutTest {
    private static final Column WAIT = new Column("wait", "Wait", Unit.SECONDS);
    private static final Column SHARE = new Column("share", "Share", Unit.RATIO);
    private static final Room ROOM = new Room(new Box(0, 0, 400, 240), 14, text -> 7 * text.length());

    @Test
    void closeValuesAreSpreadOutAndEachKnownDotCanBeReached() {
        ScatterLayout layout =
                layout(new double[] {7300, 7000, 7100, Double.NaN}, new double[] {0.81, 0.82, 0.83, 0.9});
        assertThat(layout.boxOf(0).x() - layout.boxOf(1).x()).isGreaterThan(150);
        assertThat(layout.boxOf(0).y() - layout.boxOf(2).y()).isGreaterThan(70);
        for (int spot = 0; spot < 3; spot++) {
            Box box = layout.boxOf(spot);
            assertThat(layout.spotAt(box.x() + box.width() / 2, box.y() + box.height() / 2))
                    .isEqualTo(spot);
        }
        assertThat(List.of(layout.next(-1, 1, 0), layout.next(1, 1, 0), layout.next(2, 1, 0), layout.next(0, 1, 0)))
                .containsExactly(1, 2, 0, 0);
        assertThat(layout.reading(1).entries()).map(Layout.Entry::value).contains("1h 56m", "82.0%");
    }

    @Test
    void equalOrUnknownValuesStillHaveAxes() {
        for (double value : new double[] {0, 1, Double.NaN}) {
            ScatterLayout layout = layout(new double[] {value, value}, new double[] {value, value});
            assertThat(layout.marks()).filteredOn(Mark.Label.class::isInstance).hasSizeBetween(4, 20);
            assertThat(ROOM.box().contains(layout.boxOf(0).x(), layout.boxOf(0).y()))
                    .isTrue();
        }
    }

    private static ScatterLayout layout(double[] across, double[] up) {
        return new ScatterLayout(
                ROOM,
                new Scatter(
                        Table.ofValues(List.of(), List.of()),
                        WAIT,
                        SHARE,
                        DoubleStream.of(across)
                                .mapToObj(x -> new Scatter.Dot("1", "Run", x))
                                .toList(),
                        List.of(new Series("Best", up)),
                        "Best"),
                Set.of());
    }
}
