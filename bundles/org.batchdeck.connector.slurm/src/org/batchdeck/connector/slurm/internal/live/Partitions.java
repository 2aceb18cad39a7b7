package org.batchdeck.connector.slurm.internal.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.slurm.internal.settings.PartitionKeys;

/** The partitions that scontrol shows. Only administrators write their settings, and none holds a space. */
final class Partitions {
    private static final String NAME = "PartitionName";

    private Partitions() {}

    static List<Queue> read(Commands commands) {
        return commands.text("scontrol", "--all", "--oneliner", "show", "partition")
                .lines()
                .filter(line -> line.startsWith(NAME + "="))
                .map(Partitions::queue)
                .toList();
    }

    private static Queue queue(String line) {
        Map<String, String> settings = new HashMap<>();
        for (String pair : line.split(" +")) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2 && !sides[1].equals("(null)") && !sides[1].equals("N/A")) {
                settings.putIfAbsent(sides[0], sides[1]);
            }
        }
        String name = Objects.requireNonNullElse(settings.remove(NAME), "");
        Map<String, String> values = PartitionKeys.values(settings);
        String state = Objects.requireNonNullElse(settings.remove("State"), "");
        return new Queue(
                name,
                switch (state) {
                    case "UP" -> QueueState.OPEN;
                    case "DRAIN" -> QueueState.DRAINING;
                    case "DOWN" -> QueueState.STOPPED;
                    case "INACTIVE" -> QueueState.CLOSED;
                    default -> QueueState.UNKNOWN;
                },
                state,
                "YES".equals(settings.get("Default")),
                Amounts.wholeSeconds(settings.getOrDefault("MaxTime", "")),
                Map.copyOf(settings),
                null,
                Amounts.wholeSeconds(settings.getOrDefault("DefaultTime", "")),
                values);
    }
}
