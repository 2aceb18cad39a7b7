package org.batchdeck.policies.internal.trial;

import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.driver.Capability;

/**
 * What the What If and Sweep views try.
 *
 * @param asOf the moment that the period counts from, so that edits tried one after another begin with the same jobs
 * @param typed by a trial's keys; an empty value unsets
 */
public record Scenario(Source source, Instant asOf, Map<String, String> typed) {
    /**
     * Where the jobs come from.
     *
     * @param from as typed, as is {@code to}; empty is open
     * @param log empty for the cluster's history
     * @param onCluster whether a log runs on the cluster's machine and policy
     */
    public record Source(String from, String to, String log, boolean onCluster) {}

    public Scenario {
        typed = Collections.unmodifiableMap(new TreeMap<>(typed));
    }

    /** The last 30 days of a live cluster, and all of another. */
    public static Scenario usual(Cluster cluster) {
        return new Scenario(new Source(cluster.can(Capability.HISTORY) ? "-30d" : "", "", "", false), now(), Map.of());
    }

    /** From what {@link #link} carries. */
    public static Scenario parse(String text) {
        Map<String, String> all = TrialOrder.pairs(text);
        UnaryOperator<String> take = key -> Objects.requireNonNull(all.remove("@" + key), key);
        return new Scenario(
                new Source(
                        take.apply("from"),
                        take.apply("to"),
                        take.apply("log"),
                        Boolean.parseBoolean(take.apply("on-cluster"))),
                Instant.parse(take.apply("as-of")),
                all);
    }

    /** Leads to the What If view. */
    public Link link() {
        Map<String, String> all = new TreeMap<>(typed);
        all.putAll(Map.of(
                "@from",
                source.from,
                "@to",
                source.to,
                "@log",
                source.log,
                "@on-cluster",
                Boolean.toString(source.onCluster),
                "@as-of",
                asOf.toString()));
        return new Link(TrialTable.COMPARISON.dataset(), TrialOrder.text(all));
    }

    public Scenario on(Source other) {
        return new Scenario(other, other.equals(source) ? asOf : now(), typed);
    }

    /** With its period counted from the present. */
    public Scenario renewed() {
        return new Scenario(source, now(), typed);
    }

    public Scenario with(Map<String, String> more) {
        Map<String, String> all = new TreeMap<>(typed);
        all.putAll(more);
        return new Scenario(source, asOf, all);
    }

    public Scenario without(Collection<String> keys) {
        Map<String, String> all = new TreeMap<>(typed);
        all.keySet().removeAll(keys);
        return new Scenario(source, asOf, all);
    }

    /** For the trial's datasets and its report. */
    public Request request(Cluster cluster, ZoneId zone) {

        return new Request(
                List.of(cluster),
                Period.parse(source.from, source.to, asOf.atZone(zone)),
                zone,
                Map.of(
                        TrialOrder.EDIT.id(),
                        TrialOrder.text(typed),
                        TrialOrder.TRACE.id(),
                        source.log,
                        TrialOrder.POLICY.id(),
                        !source.log.isEmpty() && source.onCluster ? "current" : "default"));
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS);
    }
}
