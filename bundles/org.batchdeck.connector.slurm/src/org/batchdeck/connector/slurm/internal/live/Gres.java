package org.batchdeck.connector.slurm.internal.live;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Generic resources as nodes have them, {@code gpu:a100:4(S:0,1),shard:8}, and as jobs ask for them:
 * {@code gres:gpu:2}, and in later releases {@code gres/gpu:a100:2} or {@code gres/gpu=2}.
 */
final class Gres {
    private static final Pattern REMARK = Pattern.compile("\\([^)]*\\)");
    private static final Pattern GPU = Pattern.compile("(?:gres[:/])?gpu(?:[:=].*?)??(?:[:=](\\d{1,6}))?");

    private static final Pattern COUNTED = Pattern.compile("(.+):(\\d{1,18})([KMGTP]?)");

    private Gres() {}

    static int gpus(String list) {
        if (!list.contains("gpu")) {
            return 0;
        }
        int gpus = 0;
        for (String item : Words.items(REMARK.matcher(list).replaceAll(""))) {
            Matcher gpu = GPU.matcher(item);
            if (gpu.matches()) {
                gpus += gpu.group(1) == null ? 1 : Integer.parseInt(gpu.group(1));
            }
        }
        return gpus;
    }

    /** @param used null when it is unknown */
    static Map<String, NodeDetails.Consumable> consumables(String installed, @Nullable String used) {
        if (installed.isEmpty()) {
            return Map.of();
        }
        Map<String, Double> totals = counts(installed);
        Map<String, Double> taken = counts(Objects.requireNonNullElse(used, ""));
        Map<String, NodeDetails.Consumable> consumables = new HashMap<>();
        totals.forEach((name, total) -> consumables.put(
                name, new NodeDetails.Consumable(total, used == null ? null : allocated(name, totals, taken))));
        return Map.copyOf(consumables);
    }

    /** Use is not always given by type, so it may be known only for a resource that has a single one. */
    private static @Nullable Double allocated(String name, Map<String, Double> totals, Map<String, Double> taken) {
        if (totals.keySet().stream()
                        .filter(other -> kind(other).equals(kind(name)))
                        .count()
                == 1) {
            return taken.entrySet().stream()
                    .filter(one -> kind(one.getKey()).equals(kind(name)))
                    .mapToDouble(Map.Entry::getValue)
                    .sum();
        }
        if (taken.containsKey(name)) {
            return taken.get(name);
        }
        return taken.getOrDefault(kind(name), 0.0) == 0 ? Double.valueOf(0) : null;
    }

    private static String kind(String name) {
        return name.split(":", 2)[0];
    }

    private static Map<String, Double> counts(String list) {
        Map<String, Double> counts = new HashMap<>();
        for (String item :
                Words.items(REMARK.matcher(list.replace(":(null)", "").replace(":no_consume", ""))
                        .replaceAll(""))) {
            Matcher counted = COUNTED.matcher(item);
            if (counted.matches()) {
                int power = counted.group(3).isEmpty() ? 0 : "KMGTP".indexOf(counted.group(3)) + 1;
                counts.merge(
                        counted.group(1), Math.scalb(Double.parseDouble(counted.group(2)), 10 * power), Double::sum);
            } else {
                counts.merge(item, 1.0, Double::sum);
            }
        }
        return counts;
    }
}
