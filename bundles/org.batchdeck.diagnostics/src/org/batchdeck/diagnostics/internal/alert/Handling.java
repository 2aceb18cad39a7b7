package org.batchdeck.diagnostics.internal.alert;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** Turns what someone wants done about a cluster's alerts and rules into actions. Forms and commands both go through this. */
public record Handling(Alerts alerts, Cluster cluster, ZonedDateTime now) {
    public static final Property NOTE = Property.of("NOTE", "", "Note", ValueForm.LINE, "What is being done about it.");
    public static final Property TICKET =
            Property.of("TICKET", "", "Ticket", ValueForm.LINE, "Its number in your ticket system.");
    private static final Duration LONGEST_SILENCE = Duration.ofDays(366);

    public Handling(Alerts alerts, Cluster cluster, ZoneId zone) {
        this(alerts, cluster, ZonedDateTime.now(zone).truncatedTo(ChronoUnit.MILLIS));
    }

    /** @throws Fault when one is not open */
    public List<Alert> open(List<String> ids) {
        List<Alert> open = alerts.open(cluster);
        return ids.stream()
                .distinct()
                .map(id -> open.stream()
                        .filter(alert -> alert.id().equals(id))
                        .findFirst()
                        .orElseThrow(() -> Fault.badInput("There is no open alert " + Words.quote(id)
                                + "; \"batchdeck show alerts\" lists them.")))
                .toList();
    }

    public Action acknowledging(List<String> ids, String note, String ticket) {
        Map<String, Acknowledgement> taken = open(ids).stream()
                .collect(Collectors.toMap(
                        Alert::id,
                        alert -> new Acknowledgement(
                                Home.person(),
                                now.toInstant(),
                                alert.severity(),
                                NOTE.normal(note.strip(), now),
                                TICKET.normal(ticket.strip(), now))));
        return deciding(
                Decide.ALERTS,
                "Acknowledge " + Words.named("alert", ids),
                ids,
                new Decisions(taken, Map.of(), Map.of()));
    }

    public Action reopening(List<String> ids) {
        open(ids).stream()
                .filter(alert -> alert.acknowledgement() == null)
                .findFirst()
                .ifPresent(alert -> {
                    throw Fault.badInput("Alert " + alert.id() + " is not acknowledged.");
                });
        return deciding(
                Decide.ALERTS, "Withdraw the acknowledgement of " + Words.named("alert", ids), ids, Decisions.NONE);
    }

    /**
     * A silence of an alert also covers its returns.
     *
     * @param ids none to go by the settings alone
     * @param all whether it is meant to cover every alert, if nothing narrows it
     */
    public Action silencing(List<String> ids, Map<SilenceSetting, String> typed, boolean all) {
        Settings<SilenceSetting> settings = Settings.typed(typed, now);
        Optional<Table> window = settings.text(SilenceSetting.WINDOW).map(this::window);
        String rule = settings.text(SilenceSetting.RULE)
                .map(id -> alerts.rule(id).id())
                .orElse("");
        String hosts = settings.text(SilenceSetting.HOSTS)
                .or(() -> window.filter(row -> ids.isEmpty() && rule.isEmpty() && !all)
                        .map(row -> (String) row.value(0, "hosts")))
                .orElse("");
        if (Stream.of(!ids.isEmpty(), !(rule + hosts).isEmpty(), all)
                        .filter(given -> given)
                        .count()
                != 1) {
            throw Fault.badInput("Silence either some alerts, or a rule or nodes, or all.");
        }
        if (window.isPresent() == settings.has(SilenceSetting.FOR)
                || (window.isPresent() && settings.has(SilenceSetting.START))) {
            throw Fault.badInput("Say for how long, or else name a maintenance window.");
        }
        Instant from = window.map(row -> (Instant) row.value(0, "start"))
                .or(() -> settings.time(SilenceSetting.START))
                .orElse(now.toInstant());
        long seconds = window.map(row ->
                        Duration.between(from, (Instant) row.value(0, "end")).toSeconds())
                .or(() -> settings.number(SilenceSetting.FOR))
                .orElseThrow();
        if (seconds == 0
                || seconds > LONGEST_SILENCE.toSeconds()
                || !from.plusSeconds(seconds).isAfter(now.toInstant())) {
            throw Fault.badInput("A silence must end in the future, and last a year at most.");
        }
        BiFunction<String, String, Silence> of = (by, subject) -> new Silence(
                Alert.idOf(by, subject, hosts, now.toString()),
                by,
                subject,
                hosts,
                from,
                from.plusSeconds(seconds),
                settings.text(SilenceSetting.WINDOW).orElse(""),
                settings.text(SilenceSetting.NOTE).orElse(""),
                Home.person());
        List<Silence> silences = ids.isEmpty()
                ? List.of(of.apply(rule, ""))
                : open(ids).stream()
                        .map(alert -> of.apply(alert.rule(), alert.subject()))
                        .toList();
        Decisions wanted =
                new Decisions(Map.of(), silences.stream().collect(Collectors.toMap(Silence::id, one -> one)), Map.of());
        return deciding(
                Decide.ALERTS,
                "Silence " + Words.some(silences.stream().map(Silence::covers).toList()) + " until "
                        + Unit.TIME.format(from.plusSeconds(seconds), now.getZone()),
                wanted.keys(),
                wanted);
    }

    /** @param ids of silences, or of open alerts, which stand for each silence that covers them now */
    public Action unsilencing(List<String> ids) {
        Map<String, Silence> silences = alerts.decisions(cluster).read().silences();
        List<Silence> lifted = new ArrayList<>();
        for (String id : ids) {
            List<Silence> meant = silences.get(id) instanceof Silence one
                    ? List.of(one)
                    : alerts.open(cluster).stream()
                            .filter(alert -> alert.id().equals(id))
                            .flatMap(alert -> silences.values().stream()
                                    .filter(one -> one.holds(now.toInstant())
                                            && one.scope().test(alert)))
                            .toList();
            if (meant.isEmpty()) {
                throw Fault.badInput("There is no silence or silenced alert " + Words.quote(id) + ".");
            }
            lifted.addAll(meant);
        }
        return deciding(
                Decide.ALERTS,
                "End the silence of "
                        + Words.some(
                                lifted.stream().map(Silence::covers).distinct().toList()),
                lifted.stream().map(Silence::id).toList(),
                Decisions.NONE);
    }

    public Action switching(List<String> rules, boolean on) {
        Decisions decisions = alerts.decisions(cluster).read();
        Map<String, Tuning> wanted = new HashMap<>();
        rules.stream()
                .map(id -> alerts.rule(id).id())
                .forEach(id ->
                        wanted.put(id, new Tuning(!on, decisions.tuning(id).thresholds())));
        return deciding(
                Decide.RULES,
                "Switch " + (on ? "on " : "off ") + Words.named("rule", rules),
                wanted.keySet(),
                new Decisions(Map.of(), Map.of(), wanted));
    }

    /** @param typed by the thresholds' ids; an empty value gives one its usual value back */
    public Action tuning(String id, Map<String, String> typed) {
        Rule rule = alerts.rule(id);
        Tuning was = alerts.decisions(cluster).read().tuning(rule.id());
        Map<String, String> values = new TreeMap<>(was.thresholds());
        List<String> words = new ArrayList<>();
        typed.forEach((name, text) -> {
            Property threshold =
                    Words.choose("threshold of " + rule.id() + " called", name, rule.thresholds(), Property::id);
            String value = text.isBlank() ? threshold.usual() : threshold.normal(text, now);
            values.put(threshold.id(), value);
            values.remove(threshold.id(), threshold.usual());
            words.add(threshold.id() + "=" + threshold.description().form().typed(value, now.getZone()));
        });
        return deciding(
                Decide.RULES,
                "Set the thresholds of rule " + rule.id() + ": " + String.join(", ", words),
                List.of(rule.id()),
                new Decisions(Map.of(), Map.of(), Map.of(rule.id(), new Tuning(was.off(), values))));
    }

    private Action deciding(String kind, String words, Collection<String> keys, Decisions wanted) {
        Document<Decisions> document = alerts.decisions(cluster);
        return new Decide(document, kind, words, document.read().only(keys::contains), wanted);
    }

    private Table window(String name) {
        Table all = alerts.datasets()
                .find("maintenance")
                .orElseThrow(() -> Fault.failed("Maintenance windows need the Resources area."))
                .read(Request.of(cluster, now.getZone()));
        return all.rows(new int[] {
            Words.choose(
                    "maintenance window",
                    name,
                    IntStream.range(0, all.size()).boxed().toList(),
                    row -> String.valueOf(all.value(row, "name")))
        });
    }
}
