package org.batchdeck.workload.internal.sizing;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.text.SheetFile;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.workload.internal.site.Prices;
import org.batchdeck.workload.internal.site.Site;

/** Machine types, each with the size and price of one machine. */
record Catalogue(List<Size> types, String currency) {
    private static final String CORES = "cores";
    private static final String MEMORY = "memory";
    private static final String MEMORY_GIB = "memory-gib";
    private static final int MOST = 1_000_000;
    private static final SheetFile FORMAT =
            new SheetFile(CORES, Catalogue::column, "with the columns name, cores, memory and price");

    static Catalogue read(Path file) {
        List<Cells> rows = Cells.read(FORMAT, file, "name", "price");
        Map<String, Size> types = new LinkedHashMap<>();
        String currency = rows.getFirst().text("currency");
        for (Cells row : rows) {
            if (row.text("name").isEmpty()) {
                throw row.wrong("it has no name");
            }
            if (!row.text("currency").equalsIgnoreCase(currency)) {
                throw row.wrong("currency", "is not that of the first row");
            }
            Double price = row.number("price");
            if (price == null) {
                throw row.wrong("it has no price");
            }
            Size size = new Size(row.text("name"), count(row, CORES, 1), memory(row), count(row, "gpus", 0), price);
            if (!types.computeIfAbsent(size.type(), name -> size).equals(size)) {
                throw row.wrong("name", "stands twice, with other values");
            }
        }
        return new Catalogue(List.copyOf(types.values()), currency);
    }

    /** Each kind of node, priced in the job's queue if it serves that, and else in its first. */
    static Catalogue of(Site site, String queue, BiFunction<String, String, Optional<Prices>> pricesByQueueAndType) {
        Map<List<Object>, Node> kinds = new LinkedHashMap<>();
        site.nodes()
                .forEach(node ->
                        kinds.putIfAbsent(List.of(site.typeOf(node.name()), node.installed(), node.queues()), node));
        Set<Size> types = new LinkedHashSet<>();
        String currency = "";
        for (Node node : kinds.values()) {
            if (node.installed().cores() instanceof Integer cores
                    && node.installed().memoryBytes() instanceof Long bytes
                    && !node.queues().isEmpty()) {
                int gpus = Objects.requireNonNullElse(node.installed().gpus(), 0);
                String type = site.typeOf(node.name());
                Prices prices = pricesByQueueAndType
                        .apply(
                                node.queues().contains(queue)
                                        ? queue
                                        : node.queues().getFirst(),
                                type)
                        .orElse(null);
                currency = prices == null ? currency : prices.currency();
                types.add(new Size(
                        type.isEmpty() ? "the kind of " + node.name() : type,
                        cores,
                        bytes,
                        gpus,
                        prices == null ? null : prices.of(cores, gpus, (double) bytes)));
            }
        }
        if (types.isEmpty()) {
            throw Fault.badInput("No nodes of the cluster are known; give machine types as a catalogue.");
        }
        return new Catalogue(List.copyOf(types), currency);
    }

    private static long count(Cells row, String column, int least) {
        double count = Objects.requireNonNullElse(row.number(column), 0.0);
        if (count < least || count > MOST || count != Math.rint(count)) {
            throw row.wrong(column, "is not a whole number from " + least + " up");
        }
        return (long) count;
    }

    private static long memory(Cells row) {
        String column = row.row().cells().containsKey(MEMORY_GIB) ? MEMORY_GIB : MEMORY;
        long bytes = 0;
        if (row.text(column).matches(".*\\p{Alpha}")) {
            try {
                bytes = Sizes.parse(row.text(column));
            } catch (Fault unreadable) {
                throw row.wrong(column, "is not a size, such as 16G");
            }
        } else if (column.equals(MEMORY_GIB)) {
            bytes = Math.round(Objects.requireNonNullElse(row.number(column), 0.0) * Prices.GIB);
        }
        if (bytes <= 0 || bytes > MOST * Prices.GIB) {
            throw row.wrong(
                    column, "is not a size with its unit, such as 16G, nor a number under the heading memory-gib");
        }
        return bytes;
    }

    private static String column(String heading) {
        return switch (Cells.id(heading)) {
            case "name", "type", "instance-type", "machine-type" -> "name";
            case CORES, "cpus", "vcpu", "vcpus" -> CORES;
            case MEMORY, "ram" -> MEMORY;
            case MEMORY_GIB, "memory-gb" -> MEMORY_GIB;
            case "price", "price-per-hour", "hourly-price" -> "price";
            case "gpus", "gpu" -> "gpus";
            case "currency" -> "currency";
            default -> "";
        };
    }
}
