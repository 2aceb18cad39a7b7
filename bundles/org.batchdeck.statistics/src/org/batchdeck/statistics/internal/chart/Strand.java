package org.batchdeck.statistics.internal.chart;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A series of a chart over time, or a category of one that is not.
 *
 * @param filter picks its jobs
 * @param now by metric, and then by stretch; NaN is unknown
 * @param before the same for the previous period; null if there is none
 */
record Strand(
        String name,
        String filter,
        List<double[]> now,
        @Nullable List<double[]> before) {}
