package org.batchdeck.diagnostics.internal.alert;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Health;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code alerts}. Reading it checks the rules. */
@Component(service = Dataset.class)
public final class AlertsDataset implements Dataset {
    public static final String ID = "alerts";

    private final Alerts alerts;

    private record Placed(String cluster, Alert alert) {}

    @Activate
    public AlertsDataset(@Reference Alerts alerts) {
        this.alerts = alerts;
    }

    /** The alerts that some of its rows show. */
    public static List<Alert> alertsIn(Table rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(rows::source)
                .map(row -> ((Placed) row).alert)
                .toList();
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "What is wrong now, worst first, with evidence and advice.";
    }

    @Override
    public Set<Part<?>> parts() {
        return alerts.parts();
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "id severity state summary first"),
                Preset.of("Evidence", "id severity subject evidence"),
                Preset.of("Advice", "id subject advice action"),
                Preset.of("Times", "id rule subject first last duration"),
                Preset.of("Handling", "id state summary by ticket note silenced-until"));
    }

    @Override
    public Table read(Request request) {
        if (!request.period().equals(Period.ALL)) {
            throw Fault.badInput("The dataset alerts shows one moment; alert-history takes a period.");
        }
        List<Placed> rows = new ArrayList<>();
        List<Notice> notices = new ArrayList<>();
        boolean several = request.clusters().size() > 1;
        for (Cluster cluster : request.clusters()) {
            Ledger ledger = alerts.check(cluster);
            alerts.openIn(ledger, cluster).forEach(alert -> rows.add(new Placed(cluster.name(), alert)));
            notices(cluster, ledger)
                    .forEach(notice -> notices.add(
                            several ? new Notice(notice.kind(), cluster.name() + ": " + notice.sentence()) : notice));
        }
        List<Field<Placed>> fields = new ArrayList<>();
        if (several) {
            fields.add(Field.of("cluster", "Cluster", Unit.TEXT, Placed::cluster));
        }
        AlertFields.all()
                .forEach(field -> fields.add(
                        new Field<>(field.column(), row -> field.getter().get(row.alert))));
        return Table.of(fields, rows).noting(notices);
    }

    /** What is acknowledged or silenced does not count, and a rule that could not be checked is never taken for health. */
    @Override
    public Optional<Health> health(Table rows) {
        Severity worst = alertsIn(rows).stream()
                .filter(alert -> alert.state() == Alert.State.OPEN)
                .map(Alert::severity)
                .max(Comparator.naturalOrder())
                .orElse(Severity.NOTICE);
        boolean blind = rows.notices().stream().anyMatch(notice -> notice.kind() == Notice.Kind.STALE);
        return Optional.of(
                worst.isAtLeast(Severity.SERIOUS)
                        ? Health.CRITICAL
                        : worst == Severity.WARNING ? Health.WARNING : blind ? Health.UNKNOWN : Health.OK);
    }

    private List<Notice> notices(Cluster cluster, Ledger ledger) {
        List<Notice> notices = new ArrayList<>(cluster.notices());
        if (Frozen.timeOf(cluster).isPresent()) {
            notices.add(new Notice(
                    Notice.Kind.PARTIAL, "These are the alerts that checks had found by then, in their latest words."));
            return notices;
        }
        if (!Frozen.presentOf(cluster).equals(cluster)) {
            notices.add(new Notice(Notice.Kind.STALE, "The rules are yet to be checked again."));
        }
        Map<String, List<String>> byCause = new TreeMap<>();
        ledger.rules()
                .forEach((rule, entry) -> Optional.ofNullable(entry.trouble())
                        .ifPresent(why -> byCause.computeIfAbsent(why, key -> new ArrayList<>())
                                .add(rule)));
        byCause.forEach((why, rules) -> notices.add(new Notice(
                Notice.Kind.STALE, "The alerts of " + Words.named("rule", rules) + " stay as they were. " + why)));
        alerts.parts().stream()
                .flatMap(part -> cluster.latest().reading(part).stream())
                .flatMap(reading -> Stream.ofNullable(reading.partial()))
                .sorted()
                .forEach(why -> notices.add(new Notice(Notice.Kind.PARTIAL, why)));
        return notices;
    }
}
