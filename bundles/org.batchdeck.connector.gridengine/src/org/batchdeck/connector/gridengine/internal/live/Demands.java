package org.batchdeck.connector.gridengine.internal.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What jobs asked for, from their categories: options of qsub, such as {@code -l h_rt=60 -pe smp 4}. */
public final class Demands {
    private static final int MOST_REMEMBERED = 10_000;

    /** @param limitsVirtualMemory whether its memory is a request for address space */
    public record Demand(Resources resources, @Nullable Long limitSeconds, boolean limitsVirtualMemory) {}

    private record Category(
            String text, int slots, @Nullable Integer nodes) {}

    private final Complexes complexes;
    private final Map<Category, Demand> demands = new HashMap<>();

    /** With no cluster to ask whether a request counts for each slot, a parallel job's memory and GPUs are unknown. */
    public Demands() {
        this(Complexes.UNKNOWN);
    }

    public Demands(Complexes complexes) {
        this.complexes = complexes;
    }

    /** @param nodes null when unknown */
    public Demand of(String category, int slots, @Nullable Integer nodes) {
        if (demands.size() > MOST_REMEMBERED) {
            demands.clear();
        }
        return demands.computeIfAbsent(new Category(category, slots, nodes), key -> {
            Map<String, String> requests = hardRequests(key.text());
            return new Demand(
                    complexes.resources(requests, key.slots(), key.nodes()),
                    Amounts.seconds(requests.get("h_rt")),
                    complexes
                            .memoryIn(requests)
                            .filter(List.of("h_vmem", "virtual_free")::contains)
                            .isPresent());
        });
    }

    private static Map<String, String> hardRequests(String category) {
        Map<String, String> requests = new HashMap<>();
        boolean hard = true;
        boolean global = true;
        String option = "";
        for (String word : category.split(" ", -1)) {
            hard = word.equals("-hard") || (hard && !word.equals("-soft"));
            global = option.equals("-scope") ? word.equals("global") : global;
            if (option.equals("-l") && hard && global) {
                for (String request : Words.items(word)) {
                    String[] parts = request.split("=", 2);
                    requests.put(parts[0], parts.length == 2 ? parts[1] : "true");
                }
            }
            option = word;
        }
        return requests;
    }
}
