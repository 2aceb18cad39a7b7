package org.batchdeck.statistics.internal.chart;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The quick charts, and those that a cluster's team has saved. Each is the settings of a {@link ChartSpec}, by its title. */
public final class NamedCharts {
    /** In the order of their menu. */
    public static final SequencedMap<String, Map<String, String>> QUICK = quick();

    private final Document<Saved> document;

    record Saved(Map<String, Map<String, String>> charts) {}

    public NamedCharts(Documents documents, String cluster) {
        document = documents.open(cluster, "charts", Saved.class, 1, new Saved(Map.of()));
    }

    public SortedMap<String, Map<String, String>> saved() {
        return new TreeMap<>(document.read().charts());
    }

    /** @throws Fault listing the titles, when no chart has this one */
    public Map<String, String> get(String title) {
        Map<String, Map<String, String>> all = new LinkedHashMap<>(QUICK);
        all.putAll(saved());
        return Words.choose("chart", title, all.entrySet(), Map.Entry::getKey).getValue();
    }

    /**
     * Saves a chart, or with null settings deletes it.
     *
     * @param seen what the caller knows to be saved under that title; null for nothing
     * @throws Fault when something else is, for then someone's work would be lost
     */
    public void put(String title, @Nullable Map<String, String> seen, @Nullable Map<String, String> settings) {
        document.change(saved -> {
            Stream.concat(
                            QUICK.keySet().stream(),
                            saved.charts().keySet().stream().filter(other -> !other.equals(title)))
                    .filter(title::equalsIgnoreCase)
                    .findFirst()
                    .ifPresent(other -> {
                        throw Fault.badInput(
                                "There is a chart called " + Words.quote(other) + " already; choose another title.");
                    });
            if (!Objects.equals(saved.charts().get(title), seen)) {
                throw Fault.failed(
                        "Someone has changed the chart " + Words.quote(title) + " meanwhile; look at it first.");
            }
            Map<String, Map<String, String>> charts = new TreeMap<>(saved.charts());
            charts.compute(title, (key, old) -> settings == null ? null : new TreeMap<>(settings));
            return new Saved(charts);
        });
    }

    private static SequencedMap<String, Map<String, String>> quick() {
        SequencedMap<String, Map<String, String>> charts = new LinkedHashMap<>();
        charts.put("System overview", Map.of("metric", "cores-mean,jobs,wait-mean", "shape", "area"));
        charts.put("Core-hours by account", Map.of("by", "account"));
        charts.put("Core-hours by user", Map.of("by", "user"));
        charts.put("Wait by account", Map.of("metric", "wait-mean", "by", "account"));
        charts.put("Wait by QoS", Map.of("metric", "wait-mean", "by", "qos"));
        charts.put(
                "Requested against used by user",
                Map.of("metric", "requested-core-hours,core-hours,cpu-hours", "by", "user"));
        return Collections.unmodifiableSequencedMap(charts);
    }
}
