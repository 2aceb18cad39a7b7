package org.batchdeck.statistics.internal.ui.builder;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.statistics.internal.chart.ChartSpec;
import org.batchdeck.statistics.internal.chart.NamedCharts;
import org.batchdeck.ui.Memory;

/**
 * The chart in the builder.
 *
 * @param title empty if it has none of its own
 * @param settings of a {@link ChartSpec}; those that are the default are dropped, so that equal charts are equal
 */
record Draft(String title, Map<String, String> settings) {
    private static final String KEY = "chart.";

    Draft {
        Map<String, String> kept = new HashMap<>(settings);
        ChartSpec.PARAMETERS.forEach(parameter -> kept.remove(parameter.id(), parameter.fallback()));
        settings = Map.copyOf(kept);
    }

    /** The one that was shown last, or else the first quick chart. */
    static Draft recall(Memory memory) {
        if (memory.get(KEY + ChartSpec.METRIC.id(), "").isEmpty()) {
            return new Draft("", NamedCharts.QUICK.firstEntry().getValue());
        }
        return new Draft(
                memory.get(KEY + "title", ""),
                ChartSpec.PARAMETERS.stream()
                        .collect(Collectors.toMap(
                                Parameter::id, parameter -> memory.get(KEY + parameter.id(), parameter.fallback()))));
    }

    void remember(Memory memory) {
        memory.put(KEY + "title", title);
        ChartSpec.PARAMETERS.forEach(parameter ->
                memory.put(KEY + parameter.id(), settings.getOrDefault(parameter.id(), parameter.fallback())));
    }

    Draft with(Map<String, String> changes) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(changes);
        return new Draft(title, all);
    }
}
