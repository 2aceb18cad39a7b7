package org.batchdeck.diagnostics.internal.notify;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.alert.Alert;
import org.batchdeck.diagnostics.internal.alert.AlertEvent;

/**
 * One message about any number of alerts. It is also a webhook's JSON.
 *
 * @param text all of it for people, under the name that chat services look for
 */
record Digest(String cluster, String title, String text, List<Item> alerts) {
    private static final int MOST_SPELT_OUT = 50;
    private static final String ROSE = "rose";

    /**
     * @param id the same if it is ever sent again
     * @param event {@code rose}, {@code recovered}, or {@code closed} for one that ended otherwise
     */
    record Item(
            String id,
            String alert,
            String event,
            Instant time,
            String severity,
            String rule,
            String subject,
            String summary,
            String evidence,
            String advice) {
        static Item of(AlertEvent event) {
            Alert alert = event.alert();
            String word = event.kind() == AlertEvent.Kind.ROSE
                    ? ROSE
                    : alert.ending() == Alert.Ending.RECOVERED ? "recovered" : "closed";
            return new Item(
                    event.id(),
                    alert.id(),
                    word,
                    event.time(),
                    alert.worst().word(),
                    alert.rule(),
                    alert.subject(),
                    alert.summary(),
                    alert.evidence(),
                    alert.advice());
        }

        String headline() {
            return (event.equals(ROSE) ? severity : event).toUpperCase(Locale.ROOT) + ": " + Words.oneLine(summary);
        }

        String paragraph() {
            return headline() + "\n"
                    + (event.equals(ROSE)
                            ? Words.oneLine(evidence) + "\n" + Words.oneLine(advice) + "\n"
                            : event.equals("closed")
                                    ? "It goes on as part of another alert, or its rule no longer applies.\n"
                                    : "")
                    + "Alert " + alert + ", at " + time.truncatedTo(ChronoUnit.SECONDS) + ".";
        }
    }

    static Digest of(String cluster, List<AlertEvent> events) {
        List<Item> items = events.stream().map(Item::of).toList();
        long rose = items.stream().filter(item -> item.event.equals(ROSE)).count();
        String title = "[" + cluster + "] "
                + (items.size() == 1
                        ? items.getFirst().headline()
                        : Words.count(rose, "new alert") + ", " + (items.size() - rose) + " cleared");
        String text = events.stream()
                .sorted(Comparator.comparing((AlertEvent event) -> event.alert().worst())
                        .reversed())
                .limit(MOST_SPELT_OUT)
                .map(event -> Item.of(event).paragraph())
                .collect(Collectors.joining("\n\n"));
        int more = items.size() - MOST_SPELT_OUT;
        return new Digest(
                cluster,
                title,
                "Cluster " + cluster + "\n\n" + text
                        + (more > 0 ? "\n\n… and " + more + " more, which Alert History lists." : ""),
                items);
    }

    static Digest test(String cluster) {
        return new Digest(
                cluster,
                "[" + cluster + "] A test from Batchdeck",
                "The alerts of " + cluster + " will arrive here. " + Home.person() + " sent this test from "
                        + Home.machine() + ".",
                List.of());
    }
}
