package org.batchdeck.ui.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.junit.jupiter.api.Test;

class AxesTest {
    private static final Plot PLOT = Plot.of(Table.ofValues(
            List.of(Question.PERIOD, Question.PERIOD, new Column("series", "", Unit.TEXT), Metric.CORE_HOURS.column()),
            List.of(hour(0, "a", 1200.0), hour(1, "a", null), hour(3, "a", 10.0), hour(0, "b", 2500.0))));

    @Test
    void missingValuesAndMissingHoursAreGapsNotZeros() {
        assertThat(PLOT.series().getFirst().values()).containsExactly(1200, Double.NaN, Double.NaN, 10);
    }

    @Test
    void theValueAxisFitsTheVisibleStackOnRoundNumbers() {
        assertThat(labels(Axes.fitting(PLOT, Set.of(), 0, 14_400).valueTicks(Unit.HOURS)))
                .containsExactly("0", "1k", "2k", "3k", "4k");
        assertThat(Axes.fitting(PLOT, Set.of("b"), 0, 14_400).top()).isEqualTo(1500);
        assertThat(Axes.fitting(PLOT, Set.of(), 7200, 14_400).top()).isEqualTo(10);
    }

    @Test
    void timeTicksFallOnTheZonesOwnHours() {
        long from = Instant.parse("2026-03-10T08:00:00Z").getEpochSecond();
        assertThat(labels(new Axes(from, from + 86_400, 1, 1).timeTicks(6, ZoneId.of("Asia/Kolkata"))))
                .containsExactly("18:00", "11 Mar", "06:00", "12:00");
    }

    private static List<Object> hour(int hour, String series, Double value) {
        return Arrays.asList(
                Instant.ofEpochSecond(hour * 3600L), Instant.ofEpochSecond(hour * 3600L + 3600), series, value);
    }

    private static List<String> labels(List<Axes.Tick> ticks) {
        return ticks.stream().map(Axes.Tick::label).toList();
    }
}
