package org.batchdeck.statistics.internal;

import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Quantity;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.PeriodText;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code review}: a period's key figures against those of the period before. */
@Component
public final class ReviewDataset implements Dataset {

    private static final List<Metric> METRICS = List.of(
            Metric.JOBS,
            Metric.COMPLETED_JOBS,
            Metric.USERS,
            Metric.CORE_HOURS,
            Metric.GPU_HOURS,
            Metric.UTILIZATION,
            Metric.AVAILABILITY,
            Metric.WAIT_MEAN,
            Metric.WAIT_MEDIAN,
            Metric.WAIT_P95,
            Metric.BACKLOG_CORE_HOURS,
            Metric.BACKFILLED_JOBS,
            Metric.QOS_TARGET_MET,
            Metric.WALLCLOCK_ACCURACY,
            Metric.CPU_EFFICIENCY,
            Metric.MEMORY_EFFICIENCY,
            Metric.GPU_EFFICIENCY);

    private final History history;

    @Activate
    public ReviewDataset(@Reference History history) {
        this.history = history;
    }

    @Override
    public String id() {
        return "review";
    }

    @Override
    public String description() {
        return "Key figures of a period, against those of the period before it.";
    }

    /** Nothing is compared with a period that the records do not reach: its sums would pass for a quiet month. */
    @Override
    public Table read(Request request) {
        Table now = totals(request, request.period());
        Optional<Period> earlier = before(request.period(), request.zone());
        Optional<Period> covered = earlier.flatMap(period -> history.span(request.clusters(), period));
        Table then = covered.isEmpty() ? null : totals(request, earlier.orElseThrow());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Metric metric : METRICS) {
            Column column = metric.column();
            Object value = now.value(0, column.id());
            Object before = then == null ? null : then.value(0, column.id());
            rows.add(Arrays.<@Nullable Object>asList(
                    column.label(),
                    new Quantity(column.unit(), value),
                    new Quantity(column.unit(), before),
                    change(column.unit(), value, before)));
        }
        List<Column> columns = List.of(
                new Column("figure", "Figure", Unit.TEXT),
                new Column("value", "This period", Unit.MIXED),
                new Column(
                        "before",
                        earlier.map(period -> PeriodText.of(period, null, request.zone()))
                                .orElse("Before"),
                        Unit.MIXED),
                new Column("change", "Change", Unit.TEXT));
        return Table.ofValues(columns, rows)
                .noting(now.notices())
                .noting(covered
                        .filter(span -> !covered.equals(earlier))
                        .map(span -> new Notice(
                                Notice.Kind.PARTIAL,
                                "The records cover only a part of the period before: "
                                        + PeriodText.of(span, null, request.zone()) + "."))
                        .stream()
                        .toList());
    }

    /** As many whole months, or else whole days, or else as long a time; none before an open end. */
    static Optional<Period> before(Period period, ZoneId zone) {
        if (period.from() == null || period.to() == null) {
            return Optional.empty();
        }
        ZonedDateTime from = period.from().atZone(zone);
        ZonedDateTime to = period.to().atZone(zone);
        Predicate<Step> whole =
                step -> step.startOf(from).equals(from) && step.startOf(to).equals(to);
        ChronoUnit unit =
                whole.test(Step.MONTH) ? ChronoUnit.MONTHS : whole.test(Step.DAY) ? ChronoUnit.DAYS : ChronoUnit.NANOS;
        ZonedDateTime start = unit == ChronoUnit.NANOS
                ? from.minus(Duration.between(from, to))
                : from.toLocalDate()
                        .minus(unit.between(from.toLocalDate(), to.toLocalDate()), unit)
                        .atStartOfDay(zone);
        return Optional.of(new Period(start.toInstant(), period.from()));
    }

    /** A ratio changes by points, and anything else by a part of what it was. */
    static @Nullable String change(Unit unit, @Nullable Object value, @Nullable Object before) {
        if (!(value instanceof Number now && before instanceof Number then)) {
            return null;
        }
        double difference = 100 * (now.doubleValue() - then.doubleValue());
        if (unit == Unit.RATIO) {
            return String.format(Locale.ROOT, "%+.1f points", difference);
        }
        return then.doubleValue() == 0 ? null : String.format(Locale.ROOT, "%+,.1f%%", difference / then.doubleValue());
    }

    private Table totals(Request request, Period period) {
        return history.answer(request.clusters(), new Question(METRICS, List.of(), null, period, request.zone()));
    }
}
