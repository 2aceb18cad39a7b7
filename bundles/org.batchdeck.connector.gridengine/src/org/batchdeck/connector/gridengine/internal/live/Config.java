package org.batchdeck.connector.gridengine.internal.live;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The settings that jobs and queues are read against.
 *
 * @param queues each cluster queue's settings, by name
 * @param lacking why they are unknown, as on a host that is not an administrative one; null when they are known
 */
public record Config(
        Complexes complexes,
        Map<String, Map<String, String>> queues,
        @Nullable String lacking) {
    public static Config read(Commands commands) {
        try {
            return new Config(Complexes.parse(commands.text("qconf", "-sc")), queues(commands), null);
        } catch (Fault e) {
            return new Config(Complexes.UNKNOWN, Map.of(), e.sentence());
        }
    }

    /** A sentence on what is unknown for want of the settings; null when nothing is. */
    public @Nullable String without(String what) {
        return lacking == null ? null : what + " are unknown. " + lacking;
    }

    /** The queue's h_rt, then those of its hosts that have their own; {@link Long#MAX_VALUE} for none. */
    List<Long> limits(String queue) {
        return Settings.variants(queues.getOrDefault(queue, Map.of()).getOrDefault("h_rt", "")).stream()
                .map(limit -> Objects.requireNonNullElse(Amounts.seconds(limit), Long.MAX_VALUE))
                .distinct()
                .toList();
    }

    private static Map<String, Map<String, String>> queues(Commands commands) {
        return commands.objects("-sq", List.of("*")).stream()
                .collect(Collectors.toMap(
                        queue -> queue.getOrDefault("qname", ""), Map::copyOf, (first, second) -> first));
    }
}
