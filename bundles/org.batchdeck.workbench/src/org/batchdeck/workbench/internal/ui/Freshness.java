package org.batchdeck.workbench.internal.ui;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import org.batchdeck.connector.agent.Collect;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.PeriodText;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.task.Run;
import org.batchdeck.connector.task.Runs;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * What the status line says of a cluster's history.
 *
 * @param detail the latest failure; null when there is none
 */
record Freshness(String text, boolean troubled, @Nullable String detail) {
    static final Freshness NONE = new Freshness("", false, null);

    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);

    /** It only looks: no collection waits on the status line. */
    static Freshness of(Cluster cluster, Store store, Documents documents, ZoneId zone) {
        if (cluster.machine().isEmpty()) {
            return NONE;
        }
        Optional<Run> run = Runs.of(documents, cluster).read().latest(Collect.ID);
        Instant until = cluster.can(Capability.HISTORY)
                ? store.coverage(cluster.name()).collectedUntil()
                : run.map(Run::time).orElse(null);
        Instant recently = Instant.now().minus(History.FRESH_FOR);
        Optional<Run> recent = run.filter(one -> one.time().isAfter(recently));
        String failure = recent.map(Run::failure).orElse(null);
        boolean follows = cluster.upstream().follows();
        String who = recent.map(
                        one -> (failure == null ? "collected by " : "failing in ") + Words.oneLine(one.runner()))
                .orElse(follows ? "the team's agent is not heard from" : "collection starts shortly");
        boolean stale = until != null && until.isBefore(recently);
        String age = until == null
                ? "no history yet"
                : "history to " + (stale ? PeriodText.moment(until, zone) : CLOCK.format(until.atZone(zone)));
        return new Freshness(age + ", " + who, stale || failure != null || (follows && recent.isEmpty()), failure);
    }
}
