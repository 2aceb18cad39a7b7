package org.batchdeck.diagnostics.internal.alert;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code alert-rules}. */
@Component(service = Dataset.class)
public final class RulesDataset implements Dataset {
    public static final String ID = "alert-rules";

    private final Alerts alerts;

    /** A rule as a team has set it. */
    public record Row(
            Rule rule,
            Tuning tuning,
            Status result,
            @Nullable String trouble,
            long open) {
        /** As someone would type it. */
        public String typed(Property threshold) {
            return threshold
                    .description()
                    .form()
                    .typed(tuning.thresholds().getOrDefault(threshold.id(), threshold.usual()), ZoneOffset.UTC);
        }
    }

    @Activate
    public RulesDataset(@Reference Alerts alerts) {
        this.alerts = alerts;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The rules that raise alerts, with their thresholds and how their latest check went.";
    }

    @Override
    public Set<Part<?>> parts() {
        return alerts.parts();
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "id title category result alerts thresholds"),
                Preset.of("Thresholds", "id edited thresholds meaning"));
    }

    @Override
    public Table read(Request request) {
        Cluster cluster = request.onlyCluster();
        Ledger ledger = alerts.check(cluster);
        Decisions decisions = alerts.decisions(cluster).read();
        List<Alert> open = alerts.openIn(ledger, cluster);
        List<Row> rows = alerts.rules().stream()
                .map(rule -> new Row(
                        rule,
                        decisions.tuning(rule.id()),
                        decisions.tuning(rule.id()).off()
                                ? Verdict.Kind.OFF
                                : ledger.entry(rule.id()).kind(),
                        ledger.entry(rule.id()).trouble(),
                        open.stream()
                                .filter(alert -> alert.rule().equals(rule.id()))
                                .count()))
                .toList();
        return Table.of(
                        List.<Field<Row>>of(
                                Field.<Row>of("id", "Rule", Unit.TEXT, row -> row.rule.id())
                                        .leadingTo(AlertsDataset.ID, "rule"),
                                Field.of("title", "Title", Unit.TEXT, row -> row.rule.title()),
                                Field.of(
                                        "category",
                                        "Category",
                                        Unit.TEXT,
                                        row -> Words.id(row.rule.category().name())),
                                Field.of("enabled", "Enabled", Unit.FLAG, row -> !row.tuning.off()),
                                Field.of("result", "Latest check", Unit.STATE, Row::result),
                                Field.of("trouble", "Trouble", Unit.TEXT, Row::trouble),
                                Field.of("alerts", "Alerts", Unit.COUNT, Row::open),
                                Field.of(
                                        "thresholds",
                                        "Thresholds",
                                        Unit.LIST,
                                        row -> row.rule.thresholds().stream()
                                                .map(one -> one.id() + "="
                                                        + (row.typed(one).isEmpty() ? "unset" : row.typed(one)))
                                                .toList()),
                                Field.of(
                                        "edited",
                                        "Edited",
                                        Unit.FLAG,
                                        row -> !row.tuning.thresholds().isEmpty()),
                                Field.of(
                                        "meaning",
                                        "Meaning",
                                        Unit.TEXT,
                                        row -> row.rule.thresholds().isEmpty()
                                                ? null
                                                : row.rule.thresholds().stream()
                                                        .map(one -> one.id() + ": "
                                                                + one.description()
                                                                        .help())
                                                        .collect(Collectors.joining(" ")))),
                        rows)
                .noting(cluster.notices());
    }
}
