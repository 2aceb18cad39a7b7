package org.batchdeck.resources.internal.node;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;

/**
 * How long each node has had at least one job lately. It reads what the store holds and collects nothing, so a table
 * of nodes never waits for the accounting.
 */
public final class ActiveTimes {
    /** With more attempts than this in the span, the times stay unknown. */
    private static final int MOST_ATTEMPTS = 200_000;

    private static final Duration OLDEST = Duration.ofMinutes(30);
    private static final Duration KEPT_FOR = Duration.ofMinutes(10);

    private final Store store;
    private final Map<String, Count> latest = new ConcurrentHashMap<>();

    /** @param share of the span that was looked at */
    public record Active(long seconds, double share) {}

    private record Count(Instant to, Duration span, Optional<Map<String, Long>> seconds) {}

    ActiveTimes(Store store) {
        this.store = store;
    }

    /** By a node's name; empty unless the history covers the span before that moment. */
    Optional<Function<String, Active>> before(String cluster, Instant moment, Duration span) {
        Count count = latest.get(cluster);
        if (count == null
                || !count.span.equals(span)
                || Duration.between(count.to, moment).abs().compareTo(KEPT_FOR) > 0) {
            Coverage coverage = store.coverage(cluster);
            Instant until = coverage.collectedUntil();
            Instant first = coverage.missingBefore() != null ? coverage.missingBefore() : coverage.first();
            if (until == null
                    || first == null
                    || until.plus(OLDEST).isBefore(moment)
                    || first.isAfter(moment.minus(span))) {
                return Optional.empty();
            }
            Instant to = until.isBefore(moment) ? until : moment;
            List<Attempt> attempts = store.attempts(
                    cluster,
                    new AttemptSearch(
                            to.minus(span),
                            null,
                            to,
                            List.of(),
                            Map.of(),
                            UnaryOperator.identity(),
                            MOST_ATTEMPTS + 1));
            count = new Count(
                    moment,
                    span,
                    attempts.size() > MOST_ATTEMPTS
                            ? Optional.empty()
                            : Optional.of(seconds(attempts, to.minus(span), to)));
            latest.put(cluster, count);
        }
        return count.seconds.map(byName -> name -> {
            long seconds = byName.getOrDefault(name, 0L);
            return new Active(seconds, (double) seconds / span.toSeconds());
        });
    }

    /** Jobs that overlap on a node count once. */
    static Map<String, Long> seconds(List<Attempt> attempts, Instant from, Instant to) {
        record Run(long start, long end, String hosts) {}
        List<Run> runs = new ArrayList<>();
        for (Attempt attempt : attempts) {
            Instant start = attempt.times().start();
            Instant end = attempt.state().ended() ? attempt.times().end() : to;
            if (start != null && end != null && attempt.hosts() != null) {
                runs.add(new Run(
                        start.getEpochSecond(), Math.min(end.getEpochSecond(), to.getEpochSecond()), attempt.hosts()));
            }
        }
        runs.sort(Comparator.comparingLong(Run::start));
        Map<String, Long> countedUntil = new HashMap<>();
        Map<String, Long> seconds = new HashMap<>();
        for (Run run : runs) {
            for (String host : HostList.expand(run.hosts)) {
                long start = Math.max(run.start, countedUntil.getOrDefault(host, from.getEpochSecond()));
                if (run.end > start) {
                    seconds.merge(host, run.end - start, Long::sum);
                    countedUntil.put(host, run.end);
                }
            }
        }
        return seconds;
    }
}
