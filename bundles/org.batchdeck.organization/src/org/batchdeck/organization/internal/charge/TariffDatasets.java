package org.batchdeck.organization.internal.charge;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.setting.ValueForm;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The datasets {@code rates} and {@code charging-rules}. */
public final class TariffDatasets {
    public static final String RATES = "rates";
    public static final String RULES = "charging-rules";

    private TariffDatasets() {}

    /** A rate or a set of rules, with the tariff in which it was seen. */
    public record Row<T>(Tariff tariff, T entry) {}

    /** Where it stands today. */
    private enum Effect implements Status {
        IN_EFFECT(Tone.GOOD),
        COMING(Tone.WAITING),
        ENDED(Tone.NEUTRAL);
        private final Tone tone;

        Effect(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    @Component(service = Dataset.class)
    public static final class OfRates implements Dataset {
        private final Documents documents;

        @Activate
        public OfRates(@Reference Documents documents) {
            this.documents = documents;
        }

        @Override
        public String id() {
            return RATES;
        }

        @Override
        public String description() {
            return "The prices of usage. Of the rates that suit a job and price a resource, the first wins.";
        }

        @Override
        public List<Preset> presets() {
            String first = "effect until qos queue node-type ";
            return List.of(
                    Preset.of("Prices", first + "core-hour gpu-hour memory-gib-hour currency"),
                    Preset.of("Other bases", first + "wall-hour pe-hour billing-hour currency"));
        }

        @Override
        public Table read(Request request) {
            Cluster cluster = request.onlyCluster();
            Tariff tariff = Tariff.document(documents, cluster).read();
            LocalDate today = LocalDate.now(tariff.zone());
            List<Rate> rates = tariff.allRates();
            List<Field<Row<Rate>>> fields = new ArrayList<>();
            fields.add(Field.of("id", "Rate", Unit.TEXT, row -> row.entry.id()));
            fields.add(Field.of(
                    "effect",
                    "Effect",
                    Unit.STATE,
                    row -> row.entry.from().isAfter(today)
                            ? Effect.COMING
                            : row.entry.holdsOn(today) && !row.entry.isSuperseded(rates, today)
                                    ? Effect.IN_EFFECT
                                    : Effect.ENDED));
            for (RateSetting setting : RateSetting.values()) {
                boolean price = setting.description().form() == ValueForm.DECIMAL;
                fields.add(Field.of(
                        setting.id(),
                        setting.description().label(),
                        price ? Unit.DECIMAL : Unit.TEXT,
                        row -> price
                                ? row.entry
                                        .settings()
                                        .text(setting)
                                        .map(BigDecimal::new)
                                        .orElse(null)
                                : row.entry.settings().text(setting).orElse("")));
            }
            fields.add(Field.of("currency", "Currency", Unit.TEXT, row -> tariff.currency()));
            return Table.of(
                            LiveDataset.inOwnWords(cluster, fields),
                            rates.stream().map(rate -> new Row<>(tariff, rate)).toList())
                    .noting(cluster.notices());
        }
    }

    @Component(service = Dataset.class)
    public static final class OfRules implements Dataset {
        private final Documents documents;

        @Activate
        public OfRules(@Reference Documents documents) {
            this.documents = documents;
        }

        @Override
        public String id() {
            return RULES;
        }

        @Override
        public String description() {
            return "How usage is charged, latest first. Each set of rules holds until the next.";
        }

        @Override
        public List<Preset> presets() {
            return List.of(
                    Preset.of("Rules", "effect basis amount jobs node-failures qos unknown currency time-zone"),
                    Preset.of("Processor equivalents", "effect basis memory-per-core"));
        }

        @Override
        public Table read(Request request) {
            Tariff tariff = Tariff.document(documents, request.onlyCluster()).read();
            LocalDate today = LocalDate.now(tariff.zone());
            Rules present = tariff.rulesOn(today);
            List<Field<Row<Rules>>> fields = new ArrayList<>();
            fields.add(Field.of(
                    "id",
                    "Rules",
                    Unit.TEXT,
                    row -> row.entry
                            .settings()
                            .text(RuleSetting.FROM)
                            .map(day -> TariffAction.RULES + day)
                            .orElse("default")));
            fields.add(Field.of(
                    "effect",
                    "Effect",
                    Unit.STATE,
                    row -> row.entry.equals(present)
                            ? Effect.IN_EFFECT
                            : row.entry.from().isAfter(today) ? Effect.COMING : Effect.ENDED));
            fields.add(Field.of(
                    "from",
                    "From",
                    Unit.TEXT,
                    row -> row.entry.settings().text(RuleSetting.FROM).orElse("")));
            RuleSetting.CHOICES.forEach(setting -> fields.add(Field.of(
                    setting.id(), setting.description().label(), Unit.TEXT, row -> row.entry.choice(setting))));
            fields.add(Field.<Row<Rules>>of(
                            "memory-per-core",
                            "Memory per core",
                            Unit.BYTES,
                            row -> row.entry
                                    .settings()
                                    .number(RuleSetting.MEMORY_PER_CORE)
                                    .orElse(null))
                    .notAdditive());
            fields.add(Field.of("currency", "Currency", Unit.TEXT, row -> tariff.currency()));
            fields.add(Field.of(
                    "time-zone", "Time zone", Unit.TEXT, row -> tariff.zone().getId()));
            return Table.of(
                    fields,
                    Stream.concat(tariff.allRules().reversed().stream(), Stream.of(Rules.DEFAULT))
                            .map(rules -> new Row<>(tariff, rules))
                            .toList());
        }
    }
}
