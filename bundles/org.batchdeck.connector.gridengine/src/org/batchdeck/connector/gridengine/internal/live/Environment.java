package org.batchdeck.connector.gridengine.internal.live;

import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.jspecify.annotations.Nullable;

/**
 * A parallel environment, through which alone a job or reservation gets more than one slot.
 *
 * @param rule how slots are spread: {@code $pe_slots}, {@code $fill_up}, {@code $round_robin}, or a number for each host
 * @param slots the most that all of its jobs together may have
 * @param open whether every user may use it
 */
public record Environment(String name, String rule, int slots, boolean open) {
    /** None where qconf is denied, or where there is none, which qconf also reports as an error. */
    public static List<Environment> read(Commands commands) {
        try {
            return commands
                    .objects("-sp", commands.text("qconf", "-spl").lines().toList())
                    .stream()
                    .map(it -> new Environment(
                            it.getOrDefault("pe_name", ""),
                            it.getOrDefault("allocation_rule", ""),
                            Objects.requireNonNullElse(Amounts.count(it.get("slots")), 0),
                            Stanzas.items(it.get("user_lists")).isEmpty()))
                    .toList();
        } catch (Fault e) {
            return List.of();
        }
    }

    /** How many of so many slots each host gets; null where that depends on what is free. */
    public @Nullable Integer perHost(int total) {
        return rule.equals("$pe_slots")
                ? Integer.valueOf(total)
                : rule.matches("[1-9]\\d{0,8}") ? Integer.valueOf(rule) : null;
    }

    public boolean spreadsFreely() {
        return perHost(1) == null;
    }
}
