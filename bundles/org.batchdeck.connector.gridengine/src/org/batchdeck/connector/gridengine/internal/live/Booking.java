package org.batchdeck.connector.gridengine.internal.live;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.text.Words;

/** An advance reservation as {@code qrstat -ar} prints it. Its XML is not used, since nothing in that is escaped. */
record Booking(Map<String, String> facts) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("MM/dd/uuuu HH:mm:ss", Locale.ROOT);
    private static final Pattern LISTED = Pattern.compile("(?m)^ *(\\d+) ");
    private static final Pattern FACT = Pattern.compile("(?m)^(master hard queue_list|[a-z_]+) +(\\S.*)$");

    static List<Booking> read(Commands commands) {
        List<String> ids = LISTED.matcher(commands.text("qrstat", "-u", "*"))
                .results()
                .map(id -> id.group(1))
                .toList();
        if (ids.isEmpty()) {
            return List.of();
        }
        return Stream.of(commands.text("qrstat", "-ar", String.join(",", ids)).split("(?m)^-{20,}$"))
                .map(text -> new Booking(FACT.matcher(text)
                        .results()
                        .collect(Collectors.toUnmodifiableMap(
                                fact -> fact.group(1),
                                fact -> fact.group(2).strip(),
                                (first, more) -> first + "; " + more))))
                .filter(booking -> booking.facts.containsKey("id"))
                .toList();
    }

    String text(String fact) {
        return facts.getOrDefault(fact, "");
    }

    String name() {
        return facts.getOrDefault("name", "ar" + text("id"));
    }

    Instant time(String fact) {
        try {
            return LocalDateTime.parse(text(fact), TIME).toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException e) {
            throw Fault.failed("qrstat gives no " + fact + " for reservation " + text("id") + ".");
        }
    }

    ReservationState state() {
        return switch (text("state")) {
            case "w" -> ReservationState.PLANNED;
            case "r" -> ReservationState.ACTIVE;
            case "x", "d" -> ReservationState.ENDED;
            default -> ReservationState.DEGRADED;
        };
    }

    Map<String, String> requests() {
        return pairs("resource_list");
    }

    /** Its slots on each host. */
    Map<String, Integer> hosts() {
        return slotsBy(Row::host);
    }

    Set<String> queues() {
        return slotsBy(instance -> instance.split("@", 2)[0]).keySet();
    }

    private Map<String, Integer> slotsBy(UnaryOperator<String> part) {
        Map<String, Integer> slots = new TreeMap<>();
        pairs("granted_slots_list")
                .forEach((instance, count) -> slots.merge(
                        part.apply(instance), Objects.requireNonNullElse(Amounts.count(count), 0), Integer::sum));
        return slots;
    }

    private Map<String, String> pairs(String fact) {
        Map<String, String> pairs = new LinkedHashMap<>();
        Words.items(text(fact)).stream()
                .map(item -> item.split("=", 2))
                .forEach(sides -> pairs.put(sides[0], sides[sides.length - 1]));
        return pairs;
    }
}
