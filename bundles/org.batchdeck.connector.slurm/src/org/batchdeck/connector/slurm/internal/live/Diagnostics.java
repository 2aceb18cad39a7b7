package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/**
 * What sdiag reports, as sentences.
 *
 * @param failure why there is no report
 */
record Diagnostics(String report, List<String> failure) {
    private static final double MICROSECONDS_PER_MILLISECOND = 1000;

    static Diagnostics read(Commands commands) {
        try {
            return new Diagnostics(commands.text("sdiag"), List.of());
        } catch (Fault e) {
            return new Diagnostics("", List.of(e.sentence()));
        }
    }

    List<String> ofController() {
        List<String> messages = new ArrayList<>(failure);
        positive("\\nAgent queue size:")
                .ifPresent(count -> messages.add("It has " + Words.count(count, "message") + " waiting for nodes."));
        positive("Main schedule statistics.*?Mean cycle:").ifPresent(time -> messages.add(cycle("scheduling", time)));
        positive("Backfilling stats.*?Mean cycle:").ifPresent(time -> messages.add(cycle("backfill", time)));
        return messages;
    }

    List<String> ofAccounting() {
        return positive("DBD Agent queue size:")
                .map(count -> "The controller has " + Words.count(count, "message") + " waiting for it.")
                .stream()
                .toList();
    }

    private static String cycle(String kind, long microseconds) {
        return String.format(
                Locale.ROOT,
                "A %s cycle takes %,.2f ms on average.",
                kind,
                microseconds / MICROSECONDS_PER_MILLISECOND);
    }

    private Optional<Long> positive(String label) {
        Matcher number = Pattern.compile("(?s)" + label + " *(\\d{1,18})").matcher(report);
        return number.find() ? Optional.of(Long.valueOf(number.group(1))).filter(value -> value > 0) : Optional.empty();
    }
}
