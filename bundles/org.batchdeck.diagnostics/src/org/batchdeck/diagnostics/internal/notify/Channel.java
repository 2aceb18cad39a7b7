package org.batchdeck.diagnostics.internal.notify;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.diagnostics.internal.alert.Alert;
import org.batchdeck.diagnostics.internal.alert.AlertEvent;
import org.jspecify.annotations.Nullable;

/**
 * What one destination has been told.
 *
 * @param from alerts that cleared before this are settled
 * @param told the ids of the {@link AlertEvent}s since
 * @param sent when its latest few messages went
 * @param trouble null unless the latest try failed
 */
public record Channel(
        Instant from,
        Set<String> told,
        List<Instant> sent,
        @Nullable Trouble trouble) {
    /** An alert's time is that of its check, which is written a little later. */
    private static final Duration SLACK = Duration.ofMinutes(10);

    private static final Duration STORM = Duration.ofMinutes(10);
    private static final int MOST_IN_A_STORM = 5;
    private static final Duration LONGEST_REST = Duration.ofMinutes(10);
    /** Trying a refused password more often would lock its account. */
    private static final Duration HOPELESS = Duration.ofHours(1);

    /** @param way tells the settings that failed from mended ones, which are tried at once */
    public record Trouble(String sentence, int tries, Instant next, String way) {}

    static Channel opened(Instant now) {
        return new Channel(now, Set.of(), List.of(), null);
    }

    /**
     * Sends what is new as one message, unless it must rest.
     *
     * @param alerts all that have been open at any time since {@link #from}
     */
    Channel tell(List<Alert> alerts, Finding.Severity least, String way, Instant now, Consumer<List<AlertEvent>> send) {
        List<AlertEvent> news = news(alerts, least);
        if (news.isEmpty()) {
            return settled(alerts, news, sent, now);
        }
        Trouble earlier = trouble != null && trouble.way.equals(way) ? trouble : null;
        List<Instant> lately = sent.stream()
                .filter(time -> Duration.between(time, now).abs().compareTo(STORM) < 0)
                .toList();
        if (lately.size() >= MOST_IN_A_STORM || (earlier != null && now.isBefore(earlier.next))) {
            return this;
        }
        try {
            send.accept(news);
        } catch (Fault fault) {
            int tries = earlier == null ? 0 : earlier.tries;
            Duration rest =
                    fault.isBadInput() ? HOPELESS : Collections.min(List.of(Duration.ofMinutes(tries), LONGEST_REST));
            return new Channel(from, told, sent, new Trouble(fault.sentence(), tries + 1, now.plus(rest), way));
        }
        return settled(
                alerts, news, Stream.concat(lately.stream(), Stream.of(now)).toList(), now);
    }

    private List<AlertEvent> news(List<Alert> alerts, Finding.Severity least) {
        List<AlertEvent> news = new ArrayList<>();
        for (Alert alert : alerts) {
            AlertEvent rise = new AlertEvent(AlertEvent.Kind.ROSE, alert.first(), alert);
            if (alert.silencedUntil() == null && (alert.worst().isAtLeast(least) || told.contains(rise.id()))) {
                news.add(rise);
                if (alert.cleared() instanceof Instant cleared) {
                    news.add(new AlertEvent(AlertEvent.Kind.CLEARED, cleared, alert));
                }
            }
        }
        return news.stream()
                .filter(event -> !told.contains(event.id()))
                .sorted(Comparator.comparing(AlertEvent::time))
                .toList();
    }

    private Channel settled(List<Alert> alerts, List<AlertEvent> news, List<Instant> times, Instant now) {
        Set<String> kept = alerts.stream()
                .flatMap(
                        alert -> Stream.of(AlertEvent.Kind.values()).map(kind -> new AlertEvent(kind, now, alert).id()))
                .filter(told::contains)
                .collect(Collectors.toCollection(TreeSet::new));
        news.forEach(event -> kept.add(event.id()));
        return new Channel(Collections.max(List.of(from, now.minus(SLACK))), kept, times, null);
    }
}
