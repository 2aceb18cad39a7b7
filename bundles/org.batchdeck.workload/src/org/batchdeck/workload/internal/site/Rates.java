package org.batchdeck.workload.internal.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Table;
import org.jspecify.annotations.Nullable;

/** Today's rates, from the dataset of the area that keeps them. That lists the winner first. */
public record Rates(Table rows) {
    public static final Rates NONE = new Rates(Table.ofValues(List.of(), List.of()));

    public String currency() {
        return rows.size() == 0 ? "" : text(0, "currency");
    }

    /**
     * Empty when core-hours have no price, or a price depends on a node type that is not known.
     *
     * @param nodeType empty for nodes that have none; null if it is unknown
     */
    public Optional<Prices> prices(@Nullable String queue, @Nullable String qos, @Nullable String nodeType) {
        List<Double> prices = new ArrayList<>();
        for (String resource : List.of("core-hour", "gpu-hour", "memory-gib-hour")) {
            int winner = IntStream.range(0, rows.size())
                    .filter(row -> rows.value(row, resource) != null
                            && admits(row, "queue", queue)
                            && admits(row, "qos", qos)
                            && (nodeType == null || admits(row, "node-type", nodeType)))
                    .findFirst()
                    .orElse(-1);
            if (winner < 0 ? prices.isEmpty() : !admits(winner, "node-type", nodeType)) {
                return Optional.empty();
            }
            prices.add(
                    winner < 0 ? 0.0 : ((Number) Objects.requireNonNull(rows.value(winner, resource))).doubleValue());
        }
        return Optional.of(new Prices(prices.get(0), prices.get(1), prices.get(2), currency()));
    }

    private boolean admits(int row, String condition, @Nullable String value) {
        return text(row, condition).isEmpty() || text(row, condition).equals(value);
    }

    private String text(int row, String column) {
        return Objects.toString(rows.value(row, column), "");
    }
}
