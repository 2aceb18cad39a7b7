package org.batchdeck.resources.internal.control;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.SchedulerSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.source.SourcesDataset;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The datasets {@code scheduler}, {@code controllers} and {@code scheduler-settings}. */
public final class ControlDatasets {
    public static final String STATE = "scheduler";
    public static final String CONTROLLERS = "controllers";
    public static final String SETTINGS = "scheduler-settings";

    private ControlDatasets() {}

    /** Its one row is a {@link State.Row}. */
    @Component(service = Dataset.class)
    public static final class State extends LiveDataset<State.Row> {
        private final Documents documents;

        /** @param first the earliest stop of a queue that still holds */
        public record Row(Controls controls, Scheduling state, List<String> queues, Pause.@Nullable Stop first) {}

        @Activate
        public State(@Reference Documents documents) {
            this.documents = documents;
        }

        @Override
        public String id() {
            return STATE;
        }

        @Override
        public String description() {
            return "Whether the scheduler starts jobs, and who has paused it.";
        }

        @Override
        public Set<Part<?>> parts() {
            return Controls.PARTS;
        }

        @Override
        protected List<Field<Row>> fields() {
            return List.of(
                    Field.of("state", "Scheduling", Unit.STATE, Row::state),
                    Field.of(
                            "in-charge",
                            "In charge",
                            Unit.TEXT,
                            row -> row.controls().snapshot().get(Part.CONTROL).controllers().stream()
                                    .filter(Control.Controller::inCharge)
                                    .map(Control.Controller::host)
                                    .findFirst()
                                    .orElse(null)),
                    Field.of(
                            "paused-by",
                            "Paused by",
                            Unit.TEXT,
                            row -> row.first() == null ? null : row.first().person()),
                    Field.of(
                            "paused-since",
                            "Paused since",
                            Unit.TIME,
                            row -> row.first() == null ? null : row.first().time()),
                    Field.of("paused-queues", "Paused queues", Unit.LIST, Row::queues));
        }

        @Override
        protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
            snapshot.get(Part.CONTROL);
            Controls controls = Controls.of(documents, oneCluster.onlyCluster(), snapshot);
            Pause held = controls.held();
            return List.of(new Row(
                    controls,
                    controls.state(),
                    held.names(),
                    held.queues().values().stream()
                            .min(Comparator.comparing(Pause.Stop::time))
                            .orElse(null)));
        }
    }

    @Component(service = Dataset.class)
    public static final class Controllers extends LiveDataset<Controllers.Row> {
        record Row(Control.Controller controller, boolean primary) {}

        @Override
        public String id() {
            return CONTROLLERS;
        }

        @Override
        public String description() {
            return "The scheduler's primary and backup controllers.";
        }

        @Override
        public Set<Part<?>> parts() {
            return Set.of(Part.CONTROL);
        }

        @Override
        protected List<Field<Row>> fields() {
            return List.of(
                    Field.of(
                            "host",
                            "Controller",
                            Unit.TEXT,
                            row -> row.controller().host()),
                    Field.of("role", "Role", Unit.TEXT, row -> row.primary() ? "primary" : "backup"),
                    Field.of(
                            "state",
                            "State",
                            Unit.STATE,
                            row -> SourcesDataset.Health.of(row.controller().up())),
                    Field.of(
                            "in-charge",
                            "In charge",
                            Unit.FLAG,
                            row -> row.controller().inCharge()));
        }

        @Override
        protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
            List<Control.Controller> all = snapshot.get(Part.CONTROL).controllers();
            return IntStream.range(0, all.size())
                    .mapToObj(index -> new Row(all.get(index), index == 0))
                    .toList();
        }
    }

    @Component(service = Dataset.class)
    public static final class Values extends LiveDataset<Values.Row> {
        /** @param value as someone would type it; null when it is not set */
        record Row(
                String id,
                Setting.Description description,
                @Nullable String value) {}

        @Override
        public String id() {
            return SETTINGS;
        }

        @Override
        public String description() {
            return "How the scheduler logs, polls, purges, notifies and measures.";
        }

        @Override
        public Set<Part<?>> parts() {
            return Set.of(Part.CONTROL);
        }

        @Override
        public List<Preset> presets() {
            return List.of(Preset.of("Summary", "setting value section help"));
        }

        @Override
        protected List<Field<Row>> fields() {
            return List.of(
                    Field.of(
                            "setting",
                            "Setting",
                            Unit.TEXT,
                            row -> row.description().label()),
                    Field.of("value", "Value", Unit.TEXT, Row::value),
                    Field.of(
                            "section",
                            "Section",
                            Unit.TEXT,
                            row -> row.description().section()),
                    Field.of("id", "Option", Unit.TEXT, Row::id),
                    Field.of(
                            "help",
                            "Meaning",
                            Unit.TEXT,
                            row -> row.description().help()));
        }

        @Override
        protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
            Map<String, String> values = snapshot.get(Part.CONTROL).settings();
            // A saved snapshot has no driver to describe them.
            List<Setting> settings = Schema.of(oneCluster.onlyCluster(), Equipment.SCHEDULER.id())
                    .map(Schema::settings)
                    .orElseGet(() -> Stream.<Setting>of(SchedulerSetting.values())
                            .filter(setting -> values.containsKey(setting.id()))
                            .toList());
            return settings.stream()
                    .map(setting -> {
                        String value = values.getOrDefault(setting.id(), setting.usual());
                        ValueForm form = setting.description().form();
                        return new Row(
                                setting.id(),
                                setting.description(),
                                !value.isEmpty()
                                        ? form.typed(value, oneCluster.zone())
                                        : form == ValueForm.FLAG ? ValueForm.NO : null);
                    })
                    .toList();
        }
    }
}
