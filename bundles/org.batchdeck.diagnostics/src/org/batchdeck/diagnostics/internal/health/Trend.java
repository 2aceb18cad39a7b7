package org.batchdeck.diagnostics.internal.health;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Vitals.Figure;
import org.batchdeck.connector.text.Words;

/** A chart of the scheduler's health. */
public enum Trend {
    DEPTH("Queue depth", "Jobs"),
    CYCLES("Cycle time in milliseconds", "Milliseconds", Figure.CYCLE, Figure.BACKFILL_CYCLE),
    BACKFILL(
            "Backfill",
            "Jobs",
            Figure.BACKFILL_QUEUE,
            Figure.BACKFILL_DEPTH,
            Figure.RUNNING_BACKFILLED,
            Figure.PLANNED),
    JOBS(
            "Jobs a minute",
            "Jobs a minute",
            Figure.SUBMITTED,
            Figure.STARTED,
            Figure.BACKFILLED,
            Figure.COMPLETED,
            Figure.CANCELLED,
            Figure.FAILED),
    LOAD(
            "The controller's load",
            "Count",
            Figure.THREADS,
            Figure.CLIENTS,
            Figure.INCOMING,
            Figure.OUTGOING,
            Figure.ACCOUNTING_BACKLOG),
    CALLS_BY_TYPE("Calls a minute, by type", "Calls a minute"),
    CALLS_BY_USER("Calls a minute, by user", "Calls a minute");

    private final String title;
    private final String unit;
    private final List<Figure> figures;

    Trend(String title, String unit, Figure... figures) {
        this.title = title;
        this.unit = unit;
        this.figures = List.of(figures);
    }

    public String id() {
        return Words.id(name());
    }

    public String title() {
        return title;
    }

    String unit() {
        return unit;
    }

    /** The series' names by their gauges; none for calls. */
    Map<String, String> series() {
        Map<String, String> names = new LinkedHashMap<>();
        if (this == DEPTH) {
            Stream.of(Depth.values()).forEach(depth -> names.put(depth.gauge(), depth.label()));
        }
        figures.forEach(
                figure -> names.put(HealthSampler.gauge(figure), figure.isTime() ? figure.section() : figure.label()));
        return names;
    }
}
