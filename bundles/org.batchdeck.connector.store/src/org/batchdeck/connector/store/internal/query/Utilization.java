package org.batchdeck.connector.store.internal.query;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.store.internal.files.Capacity;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.jspecify.annotations.Nullable;

/** Core-seconds used over core-seconds installed, both for just the time in which a cluster's size is known. */
final class Utilization {
    private final int clusterDimension;
    private final Map<String, double[]> installed = new HashMap<>();
    private final Map<Group, Double> used = new HashMap<>();
    private final Set<Group> unmeasured = new HashSet<>();

    Utilization(Tally tally, List<Edition> editions, Periods periods) {
        clusterDimension = tally.by().indexOf(Dimension.CLUSTER);
        for (Edition edition : editions) {
            double[] coreSeconds = new double[periods.windows().size()];
            List<Window> covered = new ArrayList<>();
            for (int period = 0; period < coreSeconds.length; period++) {
                for (Capacity capacity : edition.manifest().capacity()) {
                    Span span = capacity.span().within(periods.observed(period));
                    if (span.length() > 0) {
                        covered.add(new Window(period, span));
                        coreSeconds[period] += (double) span.length() * capacity.cores();
                    }
                }
            }
            installed.put(edition.folder().cluster(), coreSeconds);
            tally.of(List.of(Formula.of(Metric.UTILIZATION)), List.of(edition), covered)
                    .forEach((group, values) -> add(group, values.getFirst()));
        }
    }

    /** Unknown unless every cluster in the group has capacity in its period. */
    @Nullable
    Double of(Group group) {
        DoubleSummaryStatistics capacity = installed.entrySet().stream()
                .filter(cluster -> clusterDimension < 0
                        || cluster.getKey().equals(group.values().get(clusterDimension)))
                .mapToDouble(cluster -> cluster.getValue()[group.period()])
                .summaryStatistics();
        if (capacity.getCount() == 0 || capacity.getMin() <= 0 || unmeasured.contains(group)) {
            return null;
        }
        return used.getOrDefault(group, 0.0) / capacity.getSum();
    }

    private void add(Group group, @Nullable Number coreSeconds) {
        if (coreSeconds == null) {
            unmeasured.add(group);
        } else {
            used.merge(group, coreSeconds.doubleValue(), Double::sum);
        }
    }
}
