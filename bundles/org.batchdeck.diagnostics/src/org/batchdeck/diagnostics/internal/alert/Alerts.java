package org.batchdeck.diagnostics.internal.alert;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.text.Words;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Checks the installed rules, and keeps what they find. Every method may wait, and none needs an agent. */
@Component(service = Alerts.class)
public final class Alerts {
    /** While nothing rises or clears, the ledger is written this often. */
    private static final Duration WRITTEN_EVERY = Duration.ofSeconds(20);
    /** The task checks every half minute. */
    private static final Duration FRESH = Duration.ofSeconds(55);
    /** A mirror adds to that. */
    private static final Duration TEAMS_FRESH = Duration.ofSeconds(150);

    private final Documents documents;
    private final List<Rule> rules;
    private final Supplier<Datasets> datasets;
    /** Where this process may not write the ledger, its own. */
    private final Map<Cluster, Ledger> unwritten = Collections.synchronizedMap(new WeakHashMap<>());

    /** The datasets include those of the alerts, so they cannot be a reference. */
    @Activate
    public Alerts(
            BundleContext context,
            @Reference Documents documents,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<Rule> rules) {
        this(documents, rules, () -> context.getService(context.getServiceReference(Datasets.class)));
    }

    Alerts(Documents documents, List<Rule> rules, Supplier<Datasets> datasets) {
        this.documents = documents;
        this.datasets = datasets;
        this.rules = rules.stream()
                .sorted(Comparator.comparing(Rule::category).thenComparing(Rule::id))
                .toList();
    }

    /** The alerts that the latest check left open, worst first. It asks no scheduler. */
    public List<Alert> open(Cluster cluster) {
        return openIn(kept(cluster), cluster);
    }

    /** Those that were open at any time of a period, latest first. It asks no scheduler. */
    public List<Alert> history(Cluster cluster, Period period) {
        Ledger ledger = kept(cluster);
        Map<String, Alert> all = new HashMap<>();
        Stream.of(new Archive(documents, cluster).since(period.from()), ledger.cleared(), ledger.open())
                .flatMap(List::stream)
                .filter(alert -> alert.meets(period))
                .forEach(alert -> all.put(alert.id(), alert));
        return decisions(cluster).read().appliedTo(List.copyOf(all.values()), Instant.now()).stream()
                .sorted(Comparator.comparing(Alert::first).reversed().thenComparing(Alert::id))
                .toList();
    }

    /** The rises, acknowledgements and clearings of a period, oldest first. It asks no scheduler. */
    public List<AlertEvent> events(Cluster cluster, Period period) {
        return AlertEvent.of(history(cluster, period), period);
    }

    /**
     * What would mend an alert, as its rule sees it now.
     *
     * @throws Fault when there is nothing
     */
    public Action remedy(Cluster cluster, Alert alert) {
        Finding finding =
                findingOf(cluster, alert).orElseThrow(() -> Fault.failed("Alert " + alert.id() + " no longer holds."));
        return Optional.ofNullable(finding.remedy())
                .orElseThrow(() -> Fault.failed("Alert " + alert.id() + " has no action; follow its advice."));
    }

    /**
     * An alert as its rule sees it now; empty if it no longer holds.
     *
     * @throws Fault when the rule cannot be checked
     */
    public Optional<Finding> findingOf(Cluster cluster, Alert alert) {
        Rule rule = rule(alert.rule());
        Verdict verdict = ask(
                        List.of(rule),
                        cluster,
                        cluster.fresh(rule.parts()),
                        kept(cluster),
                        decisions(cluster).read(),
                        Instant.now())
                .getFirst();
        Optional<Finding> found = verdict.findings().stream()
                .filter(one -> one.subject().equals(alert.subject()))
                .findFirst();
        if (found.isEmpty() && verdict.trouble() instanceof String why) {
            throw Fault.failed(why);
        }
        return found;
    }

    public List<Rule> rules() {
        return rules;
    }

    public Rule rule(String id) {
        return Words.choose("rule", id, rules, Rule::id);
    }

    Set<Part<?>> parts() {
        return partsOf(rules.stream());
    }

    Document<Decisions> decisions(Cluster cluster) {
        return Decisions.of(documents, cluster);
    }

    Datasets datasets() {
        return datasets.get();
    }

    /** At a past moment, those that were open then. */
    List<Alert> openIn(Ledger ledger, Cluster cluster) {
        Optional<Instant> past = Frozen.timeOf(cluster);
        List<Alert> open = past.map(time -> history(cluster, new Period(time, time.plusMillis(1))).stream()
                        .map(alert -> alert.openAt(time))
                        .toList())
                .orElse(ledger.open());
        List<Alert> handled =
                decisions(cluster).read().only(key -> past.isEmpty()).appliedTo(open, Instant.now());
        return handled.stream()
                .sorted(Comparator.comparing(Alert::severity)
                        .thenComparing(Alert::first)
                        .reversed()
                        .thenComparing(Alert::rule)
                        .thenComparing(Alert::subject))
                .toList();
    }

    /** For a screen that is about something else: it checks only if nobody has just done so. */
    Ledger lately(Cluster cluster) {
        Ledger ledger = kept(cluster);
        return ledger.isFresh(FRESH, Instant.now()) ? ledger : check(cluster);
    }

    /** A team's follower leaves this to the agent while that keeps at it, and never writes what it finds itself. */
    Ledger check(Cluster cluster) {
        Ledger before = kept(cluster);
        boolean follows = cluster.upstream().follows();
        if (!Frozen.presentOf(cluster).equals(cluster)
                || (follows && !before.equals(unwritten.get(cluster)) && before.isFresh(TEAMS_FRESH, Instant.now()))) {
            return before;
        }
        Decisions decisions = decisions(cluster).read();
        Snapshot snapshot = cluster.snapshot(partsOf(
                rules.stream().filter(rule -> !decisions.tuning(rule.id()).off())));
        Instant now = snapshot.reading(Part.NODES)
                .filter(reading -> cluster.can(Capability.SAVED))
                .map(Reading::time)
                .orElseGet(Instant::now)
                .truncatedTo(ChronoUnit.MILLIS);
        List<Verdict> verdicts = ask(rules, cluster, snapshot, before, decisions, now);
        if (Thread.currentThread().isInterrupted()) {
            // A reading that was given up says nothing of the scheduler.
            return before;
        }
        Ledger after = before.after(verdicts, decisions, now);
        if (follows || cluster.can(Capability.SAVED)) {
            unwritten.put(cluster, after);
            return after;
        }
        if (after.isLike(before) && before.isFresh(WRITTEN_EVERY, now)) {
            return after;
        }
        AtomicReference<Ledger> written = new AtomicReference<>(after);
        try {
            Ledger.of(documents, cluster).change(latest -> {
                written.set(latest.after(verdicts, decisions, now));
                return Objects.requireNonNull(written.get());
            });
            new Archive(documents, cluster).takeFrom(after, now);
        } catch (Fault unwritable) {
            // A full disk is itself among the alerts, which must still be shown and sent.
            System.getLogger(Alerts.class.getName()).log(System.Logger.Level.WARNING, unwritable.sentence());
            unwritten.put(cluster, written.get());
        }
        return Objects.requireNonNull(written.get());
    }

    private Ledger kept(Cluster cluster) {
        cluster.upstream().catchUp();
        Ledger written = Ledger.of(documents, cluster).read();
        Ledger own = unwritten.get(Frozen.presentOf(cluster));
        return own != null && own.checked().isAfter(written.checked()) ? own : written;
    }

    private List<Verdict> ask(
            List<Rule> some, Cluster cluster, Snapshot snapshot, Ledger ledger, Decisions decisions, Instant now) {
        RackGrouping racks = new RackGrouping(() -> racksOf(cluster));
        return some.stream()
                .map(rule -> racks.of(
                        Verdict.of(
                                rule,
                                decisions.tuning(rule.id()),
                                cluster,
                                snapshot,
                                ledger.entry(rule.id()).seen(),
                                now),
                        ledger))
                .toList();
    }

    /** None without the area that knows them. */
    private Map<String, String> racksOf(Cluster cluster) {
        Map<String, String> racks = new HashMap<>();
        try {
            datasets.get().find("nodes").ifPresent(nodes -> {
                Table table = nodes.read(Request.of(cluster, ZoneOffset.UTC).with(Map.of("active", "none")))
                        .columns(List.of("name", "rack"));
                for (int row = 0; row < table.size(); row++) {
                    racks.put(String.valueOf(table.value(row, 0)), Objects.toString(table.value(row, 1), ""));
                }
            });
        } catch (Fault damaged) {
            // The nodes' own view says what is wrong with their notes, and each node has its own alert meanwhile.
            racks.clear();
        }
        return racks;
    }

    private static Set<Part<?>> partsOf(Stream<Rule> some) {
        return some.flatMap(rule -> rule.parts().stream()).collect(Collectors.toSet());
    }
}
