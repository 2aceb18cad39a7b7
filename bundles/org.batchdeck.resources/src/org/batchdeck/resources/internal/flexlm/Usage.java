package org.batchdeck.resources.internal.flexlm;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.text.Words;

/** What {@code lmstat} says under one "Users of" line. */
final class Usage {
    private static final Pattern TOTALS = Pattern.compile(
            "\\(Total of (\\d{1,15}) licenses? issued; +Total of (\\d{1,15}) (?:floating non-reserved )?licenses? in use\\)");
    private static final Pattern RESERVATION = Pattern.compile("(\\d{1,15}) RESERVATIONs? for .*");
    private static final Pattern QUEUED = Pattern.compile(".*\\) queued for (\\d{1,15}) licenses?.*");
    private static final Pattern DESCRIPTION = Pattern.compile(
            "\"[^\"]*\" v[^ ]*, vendor: .*|vendor_string: .*|platforms: .*|(?:floating|(?:uncounted )?node-?locked) license.*|.* NOMORE");

    private final String feature;
    private final String summary;
    private final List<String> lines = new ArrayList<>();
    private final List<License.Holder> holders = new ArrayList<>();
    private long reserved;
    private long queued;

    Usage(String feature, String summary) {
        this.feature = feature;
        this.summary = summary;
    }

    /** @return false for a line that it does not know */
    boolean take(String line, LocalDateTime asked) {
        lines.add(line);
        Matcher reservation = RESERVATION.matcher(line);
        Matcher waiting = QUEUED.matcher(line);
        Optional<License.Holder> holder = Checkout.read(line, asked);
        if (holder.isPresent()) {
            holders.add(holder.get());
        } else if (reservation.matches()) {
            reserved += Long.parseLong(reservation.group(1));
        } else if (waiting.matches()) {
            queued += Long.parseLong(waiting.group(1));
        } else {
            return DESCRIPTION.matcher(line).matches();
        }
        return true;
    }

    /** Equal for a feature that one server lists twice. */
    List<Object> text() {
        return List.of(feature, summary, lines);
    }

    /** What is worth knowing of it, as sentences. */
    Stream<String> messages() {
        return Stream.of(
                        queued == 0
                                ? null
                                : Words.oneLine(feature) + " has a queue for " + Words.count(queued, "licence") + ".",
                        isCounted() || isUncounted()
                                ? null
                                : Words.oneLine(feature) + " has no counts: " + Words.quote(summary) + ".")
                .filter(Objects::nonNull);
    }

    /** The summary line holds where the lines under it disagree, since a server may list only some holders. */
    License license(String server) {
        long held = holders.stream().mapToLong(License.Holder::count).sum();
        Matcher totals = TOTALS.matcher(summary);
        if (!totals.find()) {
            return isUncounted()
                    ? new License(feature, server, null, held, reserved, List.copyOf(holders))
                    : new License(feature, server, null, null, null, null);
        }
        // As a rule, what is reserved counts as in use there although nobody holds it.
        long inUse = Long.parseLong(totals.group(2));
        long used = inUse == held || inUse < reserved || summary.contains("non-reserved")
                ? Math.max(held, inUse)
                : inUse - reserved;
        return new License(feature, server, Long.valueOf(totals.group(1)), used, reserved, List.copyOf(holders));
    }

    private boolean isCounted() {
        return TOTALS.matcher(summary).find();
    }

    private boolean isUncounted() {
        return summary.startsWith("(Uncounted");
    }
}
