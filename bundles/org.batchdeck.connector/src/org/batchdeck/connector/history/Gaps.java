package org.batchdeck.connector.history;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Playback;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * What one cluster's history lacks, in words.
 *
 * @param trouble why it could not be brought up to date
 */
record Gaps(Cluster cluster, Coverage coverage, @Nullable String trouble) {
    List<Notice> in(Period period, ZoneId zone) {
        List<Notice> notices = new ArrayList<>();
        boolean follows = cluster.upstream().follows();
        boolean collected = follows || cluster.can(Capability.HISTORY);
        Instant until = coverage.collectedUntil();
        if (until != null && collected && cluster.playback().isEmpty() && !History.isFresh(cluster, coverage)) {
            if (period.to() == null || period.to().isAfter(until)) {
                String why = trouble != null
                        ? trouble
                        : follows ? "The team's agent has not gone further." : "The rest is yet to be read.";
                notices.add(new Notice(
                        Notice.Kind.STALE,
                        "History is collected only up to " + PeriodText.moment(until, zone) + ". " + why));
            }
        } else if (trouble != null && (follows || until == null)) {
            notices.add(new Notice(Notice.Kind.STALE, "History is not up to date. " + trouble));
        }
        cluster.playback()
                .map(Playback::start)
                .filter(start -> coverage.first() != null
                        && coverage.first().isBefore(start)
                        && (period.from() == null || period.from().isBefore(start)))
                .ifPresent(start -> notices.add(partial("The simulation begins at " + PeriodText.moment(start, zone)
                        + ". Of the time before, it has only the jobs that were still running.")));
        Instant before = coverage.missingBefore();
        if (before != null && (period.from() == null || period.from().isBefore(before))) {
            notices.add(partial("Jobs that ended before " + PeriodText.moment(before, zone)
                    + " may be missing: the agent, or an open workbench, has yet to collect them."));
        }
        List<String> holes = coverage.holes().stream()
                .filter(hole -> hole.meets(period))
                .map(hole -> PeriodText.of(hole, null, ZoneOffset.UTC))
                .toList();
        if (!holes.isEmpty()) {
            notices.add(partial(
                    "Records may be missing, since no job ended on these days (UTC): " + Words.some(holes) + "."));
        }
        if (coverage.attempts() > 0) {
            PeriodText.shortfall(
                            period, Coverage.span(List.of(coverage), period).orElse(null), zone)
                    .ifPresent(sentence -> notices.add(partial(sentence)));
        } else {
            notices.add(partial("Cluster " + cluster.name() + " has no history yet"
                    + (follows || until != null ? "." : "; import its accounting output.")));
        }
        return notices;
    }

    private static Notice partial(String sentence) {
        return new Notice(Notice.Kind.PARTIAL, sentence);
    }
}
