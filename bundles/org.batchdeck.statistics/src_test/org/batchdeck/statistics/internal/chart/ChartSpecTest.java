package org.batchdeck.statistics.internal.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartSpecTest {
    @ParameterizedTest
    @CsvSource({
        "core-hours, total, pie, no, PIE",
        "core-hours, mean, pie, no, PIE",
        "core-hours, maximum, pie, no, BAR",
        "core-hours, total, pie, yes, BAR",
        "users, total, pie, no, BAR",
        "wait-mean, total, pie, no, BAR",
        "cores-mean, total, area, no, AREA",
        "wait-max, total, area, no, LINE",
        "cpu-efficiency, total, column, no, LINE",
        "wait-max, maximum, column, no, COLUMN"
    })
    void whatDoesNotAddUpIsNeitherStackedNorSliced(
            String metric, String summary, String shape, String compare, ChartSpec.Shape drawn) {
        ChartSpec spec = ChartSpec.of(
                Map.of("metric", metric, "by", "user", "summary", summary, "shape", shape, "compare", compare));
        assertThat(spec.shape()).isEqualTo(drawn);
        assertThat(spec.remarks()).hasSize(drawn == spec.wantedShape() ? 0 : 1);
    }

    @Test
    void thereIsNoMeanOfMeans() {
        ChartSpec spec = ChartSpec.of(Map.of("metric", "wait-mean", "summary", "mean"));
        assertThat(spec.summary()).isEqualTo(ChartSpec.Summary.TOTAL);
        assertThat(spec.remarks()).containsExactly("No mean is taken, since wait-mean is not an amount.");
    }

    @Test
    void aStepReadsBackFromItsLabelAndMinutesAreNotTakenForMonths() {
        assertThat(Stream.of("Day", "6h", "3mo", "2 w")
                        .map(text -> Stride.parse(Stride.parse(text).label()).label()))
                .containsExactly("day", "6 hours", "3 months", "2 weeks");
        assertThatThrownBy(() -> Stride.parse("30m")).hasMessageContaining("is not a step");
    }
}
