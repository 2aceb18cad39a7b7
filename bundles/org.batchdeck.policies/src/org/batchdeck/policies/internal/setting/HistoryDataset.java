package org.batchdeck.policies.internal.setting;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Amendment;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code policy-history}, from the audit log. */
@Component(service = {Dataset.class, HistoryDataset.class})
public final class HistoryDataset implements Dataset {
    public static final String ID = "policy-history";

    private final AuditLog audit;

    /**
     * @param number tells the rows of one change apart, from 1
     * @param setting null for a thing that was created or deleted with none
     */
    public record Row(
            int number,
            Amendment.Logged logged,
            String noun,
            @Nullable Setting setting) {
        private Amendment what() {
            return logged.amendment();
        }

        private String subject() {
            String label = setting == null ? "" : setting.description().label();
            return what().kind().equals(PolicyKind.POLICY.id()) && setting != null
                    ? setting.description().section() + ": " + label
                    : noun + " " + what().item() + (label.isEmpty() ? "" : ": " + label);
        }

        /** @param absent the verb under which there is no such thing at this end */
        private @Nullable String shown(String value, EditAction.Verb absent, ZoneId zone) {
            return setting == null || what().verb() == absent ? null : PolicySchemas.inForce(setting, value, zone);
        }
    }

    @Activate
    public HistoryDataset(@Reference AuditLog audit) {
        this.audit = audit;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Who changed which setting of the policy from this home, when, from what and to what; newest first.";
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of("Summary", "time person action setting before after result revert"));
    }

    @Override
    public Table read(Request request) {
        List<Notice> notices = new ArrayList<>();
        Map<String, Cluster> clusters = request.clusters().stream()
                .collect(Collectors.toMap(Cluster::name, cluster -> cluster, (first, same) -> first));
        Map<String, Integer> counts = new HashMap<>();
        List<Row> rows = new ArrayList<>();
        for (Amendment.Logged logged : audit.amendments(
                request.clusters(), fault -> notices.add(new Notice(Notice.Kind.PARTIAL, fault.sentence())))) {
            Amendment what = logged.amendment();
            if (request.period().holds(logged.time())) {
                Optional<Schema> schema = Optional.ofNullable(clusters.get(logged.cluster()))
                        .flatMap(cluster -> Schema.of(cluster, what.kind()));
                rows.add(new Row(
                        counts.merge(logged.change(), 1, Integer::sum),
                        logged,
                        schema.map(Schema::noun).orElse(what.kind()),
                        what.setting().isEmpty()
                                ? null
                                : schema.flatMap(known -> known.setting(what.setting()))
                                        .orElseGet(() -> PolicySchemas.undescribed(what.setting()))));
            }
        }
        return Table.of(fields(request.zone()), rows).noting(notices);
    }

    /**
     * The id of the change to revert.
     *
     * @param typed a change's id, or a row's; null for the last change that is not itself a revert
     */
    String changeOf(Cluster cluster, @Nullable String typed) {
        Stream<Amendment.Logged> log = audit
                .amendments(List.of(cluster), fault -> {
                    if (typed == null) {
                        throw Fault.failed(
                                "Name the change to revert, since the last is in doubt: " + fault.sentence());
                    }
                })
                .stream();
        return log.filter(one -> typed == null
                        ? one.undoes() == null
                        : one.change().equalsIgnoreCase(typed.strip().replaceFirst("\\.\\d+$", "")))
                .findFirst()
                .orElseThrow(() -> Fault.badInput(
                        typed == null
                                ? "The policy of " + cluster.name() + " has not been changed from this home."
                                : "The policy's history has no change " + Words.quote(typed)
                                        + "; \"batchdeck policy history\" lists them."))
                .change();
    }

    private static List<Field<Row>> fields(ZoneId zone) {
        return List.of(
                Field.of("id", "Entry", Unit.TEXT, row -> row.logged.change() + "." + row.number),
                Field.of("time", "Time", Unit.TIME, row -> row.logged.time()),
                Field.of("cluster", "Cluster", Unit.TEXT, row -> row.logged.cluster()),
                Field.of("person", "Person", Unit.TEXT, row -> row.logged.person()),
                Field.of(
                        "action",
                        "Action",
                        Unit.TEXT,
                        row -> row.logged.undoes() != null
                                ? "revert"
                                : Words.id(row.what().verb().name())),
                Field.of("setting", "Setting", Unit.TEXT, Row::subject),
                Field.of(
                        "before",
                        "Before",
                        Unit.TEXT,
                        row -> row.shown(row.what().before(), EditAction.Verb.CREATE, zone)),
                Field.of(
                        "after",
                        "After",
                        Unit.TEXT,
                        row -> row.shown(row.what().after(), EditAction.Verb.DELETE, zone)),
                Field.of("result", "Result", Unit.TEXT, row -> row.logged.result()),
                Field.of("revert", "Revert", Unit.TEXT, row -> row.logged.undo()),
                Field.of("option", "Option", Unit.TEXT, row -> row.what().setting()),
                Field.<Row>of("change", "Change", Unit.TEXT, row -> row.logged.change())
                        .leadingTo(AuditLog.ID, "id"));
    }
}
