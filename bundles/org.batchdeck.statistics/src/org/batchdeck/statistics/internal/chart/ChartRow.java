package org.batchdeck.statistics.internal.chart;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.text.Moments;
import org.jspecify.annotations.Nullable;

/**
 * A row of the dataset {@code chart}. Rows come strand by strand, each with every stretch in order.
 *
 * @param values one per metric; NaN is unknown
 * @param previous the same for the previous period, if it is compared
 */
public record ChartRow(Place place, String name, String step, double[] values, double @Nullable [] previous) {

    /**
     * The time that it is about, in each period.
     *
     * @param listed the filter of the whole chart's jobs
     * @param own what picks this series' from those
     */
    public record Place(Period period, @Nullable Period before, String listed, String own) {
        /** The same time, for all series. */
        public Place whole() {
            return new Place(period, before, listed, "");
        }

        /** The jobs that ended in it. */
        public Link jobs(boolean previous, ZoneId zone) {
            return jobsOf(previous && before != null ? before : period, (listed + " " + own).strip(), zone);
        }
    }

    public static List<ChartRow> of(Table chart) {
        return IntStream.range(0, chart.size())
                .mapToObj(row -> (ChartRow) chart.source(row))
                .toList();
    }

    /** The time that a chart is compared with, as far as it shows that. */
    public static Optional<Period> previousOf(Table chart) {
        List<Period> all = of(chart).stream()
                .flatMap(row -> Stream.ofNullable(row.place.before))
                .toList();
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(new Period(all.getFirst().from(), all.getLast().to()));
    }

    /** What is unknown is left out of a sum, unless it is all that there is. */
    public static double sum(double a, double b) {
        return Double.isNaN(a) ? b : Double.isNaN(b) ? a : a + b;
    }

    static Link jobsOf(Period period, String filter, ZoneId zone) {
        String from = period.from() == null ? "" : " end>=" + Moments.exactly(period.from(), zone);
        String to = period.to() == null ? "" : " end<" + Moments.exactly(period.to(), zone);
        return new Link(Dimension.JOBS, (filter + from + to).strip());
    }

    static List<Field<ChartRow>> fields(ChartSpec spec, boolean compared, ZoneId zone) {
        List<Field<ChartRow>> fields = new ArrayList<>();
        if (spec.overTime()) {
            fields.add(new Field<>(Question.PERIOD, row -> row.place.period.from()));
            fields.add(Field.of("until", "Until", Unit.TIME, row -> row.place.period.to()));
        }
        fields.add(Field.of(
                "series", spec.by() == null ? "Series" : spec.by().column().label(), Unit.TEXT, ChartRow::name));
        for (Metric metric : spec.metrics()) {
            int index = spec.metrics().indexOf(metric);
            Column column = column(spec, metric);
            fields.add(new Field<>(column, row -> cell(column, row.values[index])));
            if (compared) {
                fields.add(Field.of(
                        "previous-" + column.id(),
                        column.label() + ", previous",
                        column.unit(),
                        row -> row.previous == null ? null : cell(column, row.previous[index])));
            }
        }
        if (spec.hasSteps()) {
            fields.add(Field.of("step", "Step", Unit.TEXT, ChartRow::step));
        }
        fields.add(Field.of(
                "filter",
                "Filter of its jobs",
                Unit.TEXT,
                row -> row.place.jobs(false, zone).filter()));
        return fields;
    }

    /** The mean of a count has decimals. */
    public static Column column(ChartSpec spec, Metric metric) {
        Column column = metric.column();
        return spec.summary() == ChartSpec.Summary.MEAN && column.unit() == Unit.COUNT
                ? new Column(column.id(), column.label(), Unit.NUMBER)
                : column;
    }

    private static @Nullable Object cell(Column column, double value) {
        if (Double.isNaN(value)) {
            return null;
        }
        return column.unit() == Unit.COUNT ? (Object) Math.round(value) : (Object) value;
    }
}
