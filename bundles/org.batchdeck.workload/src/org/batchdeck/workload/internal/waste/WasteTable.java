package org.batchdeck.workload.internal.waste;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Waste;
import org.batchdeck.workload.internal.site.Prices;
import org.batchdeck.workload.internal.site.Rates;
import org.batchdeck.workload.internal.site.Site;
import org.jspecify.annotations.Nullable;

/** Prices the store's sums, and ranks them. */
final class WasteTable {
    private static final Comparator<Row> WORST = Comparator.<Row>comparingDouble(row -> rank(row.cost))
            .thenComparingDouble(row -> rank(row.cores.wasted()))
            .thenComparingDouble(row -> rank(row.gpus.wasted()))
            .thenComparingDouble(row -> rank(row.memory.wasted()))
            .thenComparing(row -> Objects.toString(row.key, ""));

    private WasteTable() {}

    private record Row(
            @Nullable String key,
            long attempts,
            Waste.Hours cores,
            Waste.Hours gpus,
            Waste.Hours memory,
            @Nullable Double cost) {
        Row plus(Row other) {
            return new Row(
                    key,
                    attempts + other.attempts,
                    cores.plus(other.cores),
                    gpus.plus(other.gpus),
                    memory.plus(other.memory),
                    Waste.sum(cost, other.cost));
        }
    }

    static Table of(Dimension by, List<Waste> sums, Site site, Rates rates) {
        Map<List<@Nullable String>, Optional<Prices>> prices = new HashMap<>();
        Map<@Nullable String, Row> rows = new HashMap<>();
        for (Waste sum : sums) {
            Double cost = prices.computeIfAbsent(
                            Arrays.asList(sum.queue(), sum.qos()),
                            key -> rates.prices(sum.queue(), sum.qos(), site.typeOfQueue(sum.queue())))
                    .flatMap(each -> Optional.ofNullable(Waste.sum(
                                    cost(sum.cores(), each.core()),
                                    Waste.sum(cost(sum.gpus(), each.gpu()), cost(sum.memory(), each.memoryGib()))))
                            .or(() -> each.of(1, 1, 1) == 0 ? Optional.of(0.0) : Optional.empty()))
                    .orElse(null);
            rows.merge(
                    sum.key(),
                    new Row(sum.key(), sum.attempts(), sum.cores(), sum.gpus(), sum.memory(), cost),
                    Row::plus);
        }
        List<Field<Row>> fields = new ArrayList<>();
        fields.add(new Field<>(by.column(), Row::key));
        fields.add(Field.of("attempts", "Attempts", Unit.COUNT, Row::attempts));
        fields.add(Field.of(
                "cost",
                Prices.titled("Idle cost", rates.currency()),
                Unit.DECIMAL,
                row -> row.cost == null ? null : BigDecimal.valueOf(row.cost).setScale(2, RoundingMode.HALF_EVEN)));
        add(fields, Metric.CORE_HOURS, "core-hours", "CPU", "efficiency", Row::cores);
        add(fields, Metric.GPU_HOURS, "GPU-hours", "GPU", "efficiency", Row::gpus);
        // The statistics' memory efficiency is weighted by run time alone, and this by size too.
        add(fields, Metric.MEMORY_GIB_HOURS, "GiB-hours", "Memory", "used", Row::memory);
        return Table.of(fields, rows.values().stream().sorted(WORST).toList())
                .noting(gaps(rows.values(), prices.values()));
    }

    private static void add(
            List<Field<Row>> fields,
            Metric held,
            String unit,
            String resource,
            String ratio,
            Function<Row, Waste.Hours> hours) {
        String id = resource.toLowerCase(Locale.ROOT);
        fields.add(Field.of(
                "idle-" + held.column().id(),
                "Idle " + unit,
                Unit.HOURS,
                row -> hours.apply(row).wasted()));
        fields.add(new Field<>(held.column(), row -> hours.apply(row).held()));
        fields.add(Field.of(
                id + "-" + ratio,
                resource + " " + ratio,
                Unit.RATIO,
                row -> hours.apply(row).efficiency()));
        fields.add(Field.of(
                id + "-measured",
                resource + " measured",
                Unit.RATIO,
                row -> hours.apply(row).coverage()));
    }

    private static List<Notice> gaps(Collection<Row> rows, Collection<Optional<Prices>> prices) {
        List<String> sentences = new ArrayList<>();
        rows.stream().reduce(Row::plus).ifPresent(all -> {
            List<String> parts = new ArrayList<>();
            BiConsumer<String, Waste.Hours> check = (unit, hours) -> {
                if (hours.coverage() instanceof Double known && known < 1 - 0.005) {
                    parts.add(Math.round((1 - known) * 100) + "% of the " + unit);
                }
            };
            check.accept("core-hours", all.cores);
            check.accept("GPU-hours", all.gpus);
            check.accept("memory", all.memory);
            if (!parts.isEmpty()) {
                sentences.add("Neither accounting nor samples measured the use of " + String.join(", ", parts)
                        + "; that part is in no idle figure and no cost.");
            }
        });
        if (prices.stream().anyMatch(Optional::isEmpty)) {
            sentences.add(
                    prices.stream().allMatch(Optional::isEmpty)
                            ? "No rate prices these core-hours, so their cost is unknown."
                            : "Some core-hours have no rate, or one that goes by node type, and are in no cost.");
        }
        return sentences.stream()
                .map(sentence -> new Notice(Notice.Kind.PARTIAL, sentence))
                .toList();
    }

    /** Null too for what is free or was not held, which must not make an unknown cost 0. */
    private static @Nullable Double cost(Waste.Hours hours, double price) {
        return price > 0 && hours.efficiency() != null && hours.wasted() instanceof Double idle ? idle * price : null;
    }

    private static double rank(@Nullable Double value) {
        return value == null ? 1 : -Math.abs(value);
    }
}
