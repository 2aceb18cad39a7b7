package org.batchdeck.diagnostics.internal.health;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Quantity;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.model.Vitals;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The scheduler's figures as they are now. */
public final class HealthDatasets {
    public static final String FIGURES = "scheduler-health";
    public static final String CALLS = "scheduler-calls";

    private HealthDatasets() {}

    private static Vitals vitalsIn(Snapshot snapshot) {
        if (snapshot.reading(Part.HEALTH).isEmpty()) {
            throw Fault.failed("A saved or past moment does not have the scheduler's own figures.");
        }
        return snapshot.get(Part.HEALTH);
    }

    /** The dataset {@code scheduler-health}. */
    @Component(service = Dataset.class)
    public static final class Figures extends LiveDataset<Figures.Row> {
        record Row(
                String id,
                String section,
                String label,
                Quantity value,
                @Nullable Instant since) {}

        @Override
        public String id() {
            return FIGURES;
        }

        @Override
        public String description() {
            return "The depth of the queue, and what the scheduler tells of its cycles and its load.";
        }

        @Override
        public Set<Part<?>> parts() {
            return Set.of(Part.HEALTH, Part.JOBS);
        }

        @Override
        public List<Preset> presets() {
            return List.of(Preset.of("Summary", "value since"));
        }

        @Override
        protected List<Field<Row>> fields() {
            return List.of(
                    Field.of("figure", "Figure", Unit.TEXT, row -> row.section + ": " + row.label),
                    Field.of("id", "Id", Unit.TEXT, Row::id),
                    Field.of("section", "Section", Unit.TEXT, Row::section),
                    Field.of("value", "Value", Unit.MIXED, Row::value),
                    Field.of("since", "Counted since", Unit.TIME, Row::since));
        }

        @Override
        protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
            List<Job> jobs = snapshot.get(Part.JOBS);
            List<Row> rows = new ArrayList<>();
            Stream.of(Depth.values())
                    .forEach(depth -> rows.add(new Row(
                            Words.id(depth.name()),
                            "Queue",
                            depth.label(),
                            new Quantity(Unit.COUNT, (long) depth.in(jobs)),
                            null)));
            snapshot.find(Part.HEALTH)
                    .ifPresent(health -> new TreeMap<>(health.figures())
                            .forEach((figure, value) -> rows.add(new Row(
                                    Words.id(figure.name()),
                                    figure.section(),
                                    figure.label(),
                                    figure.isTime()
                                            ? new Quantity(Unit.NUMBER, value)
                                            : new Quantity(Unit.COUNT, Math.round(value)),
                                    figure.counts() ? health.since() : null))));
            return rows;
        }
    }

    /** The dataset {@code scheduler-calls}. */
    @Component(service = Dataset.class)
    public static final class Calls extends LiveDataset<Vitals.Calls> {
        @Override
        public String id() {
            return CALLS;
        }

        @Override
        public String description() {
            return "The calls that the scheduler has answered since it started, by type and by user, the costliest first.";
        }

        @Override
        public Set<Part<?>> parts() {
            return Set.of(Part.HEALTH);
        }

        @Override
        public List<Preset> presets() {
            return List.of(Preset.of("Summary", "calls seconds mean"));
        }

        @Override
        protected List<Field<Vitals.Calls>> fields() {
            return List.of(
                    Field.of("id", "Type or user", Unit.TEXT, Vitals.Calls::key),
                    Field.of("kind", "By", Unit.TEXT, Vitals.Calls::kind),
                    Field.of("name", "Name", Unit.TEXT, Vitals.Calls::name),
                    Field.<Vitals.Calls>of("calls", "Calls", Unit.COUNT, Vitals.Calls::count)
                            .notAdditive(),
                    Field.of("seconds", "Seconds", Unit.NUMBER, Vitals.Calls::seconds),
                    Field.of(
                            "mean",
                            "Mean (ms)",
                            Unit.NUMBER,
                            calls -> Totals.ratio(1000 * calls.seconds(), calls.count())));
        }

        @Override
        protected List<Vitals.Calls> rows(Snapshot snapshot, Request oneCluster) {
            return vitalsIn(snapshot).calls().stream()
                    .sorted(Comparator.comparing(Vitals.Calls::kind)
                            .reversed()
                            .thenComparingDouble(calls -> -calls.seconds()))
                    .toList();
        }
    }
}
