package org.batchdeck.statistics.internal.chart;

import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What the cells of the matrix can show. */
public enum MatrixFigure {
    COMPLETED_JOBS(Metric.COMPLETED_JOBS),
    ESTIMATED_START(null, "Estimated wait until the start", Unit.SECONDS),
    EXPANSION_FACTOR_MEAN(Metric.EXPANSION_FACTOR_MEAN),
    EXPANSION_FACTOR_MAX(Metric.EXPANSION_FACTOR_MAX),
    WAIT_MEAN(Metric.WAIT_MEAN),
    BYPASS_MEAN(Metric.BYPASS_MEAN),
    BYPASS_MAX(Metric.BYPASS_MAX),
    REQUESTED_SHARE(Metric.REQUESTED_CORE_HOURS, "Share of requested core-hours", Unit.RATIO),
    USED_SHARE(Metric.CORE_HOURS, "Share of used core-hours", Unit.RATIO),
    WALLCLOCK_ACCURACY(Metric.WALLCLOCK_ACCURACY),
    BACKFILLED_JOBS(Metric.BACKFILLED_JOBS),
    BACKFILLED_CORE_HOURS(Metric.BACKFILLED_CORE_HOURS),
    CPU_EFFICIENCY(Metric.CPU_EFFICIENCY),
    QOS_DELIVERED(Metric.QOS_DELIVERED);

    private final @Nullable Metric metric;
    private final Column column;

    MatrixFigure(Metric metric) {
        this.metric = metric;
        column = metric.column();
    }

    MatrixFigure(@Nullable Metric metric, String label, Unit unit) {
        this.metric = metric;
        column = new Column(Words.id(name()), label, unit);
    }

    /** What it is made from; null if that is not the history. */
    public @Nullable Metric metric() {
        return metric;
    }

    public Column column() {
        return column;
    }

    boolean isShare() {
        return this == REQUESTED_SHARE || this == USED_SHARE;
    }
}
