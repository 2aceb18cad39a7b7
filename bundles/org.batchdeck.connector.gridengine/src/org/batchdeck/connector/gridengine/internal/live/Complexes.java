package org.batchdeck.connector.gridengine.internal.live;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/** The resources that a site defines. They tell whether a request counts for each slot, each host or once. */
final class Complexes {
    static final Complexes UNKNOWN = new Complexes(Map.of());

    /** Sites differ in which of these stands for a job's memory. */
    private static final List<String> MEMORY =
            List.of("m_mem_free", "mem_free", "h_rss", "virtual_free", "h_vmem", "h_data");

    private static final List<String> GPUS = List.of("gpu", "gpus", "ngpus", "gpu_card");

    /** @param consumable NO, YES (for each slot), JOB or HOST */
    private record Complex(String consumable, String byDefault) {
        boolean consumed() {
            return !consumable.equals("NO");
        }
    }

    private final Map<String, Complex> defined;

    private Complexes(Map<String, Complex> defined) {
        this.defined = defined;
    }

    /** From the table of {@code qconf -sc}. */
    static Complexes parse(String table) {
        return new Complexes(table.lines()
                .map(line -> line.strip().split("\\s+"))
                .filter(cells -> cells.length >= 7 && !cells[0].startsWith("#"))
                .collect(Collectors.toMap(
                        cells -> cells[0], cells -> new Complex(cells[5], cells[6]), (first, second) -> first)));
    }

    /** @param hosts null for a parallel job that has not been placed */
    Resources resources(Map<String, String> requests, @Nullable Integer slots, @Nullable Integer hosts) {
        // What the scheduler counts against a host comes before what is only a limit or a condition.
        Optional<String> memory = MEMORY.stream()
                .filter(name -> consumed(name) && asks(requests, name))
                .findFirst()
                .or(() -> MEMORY.stream().filter(requests::containsKey).findFirst());
        Optional<String> gpu = GPUS.stream()
                .filter(name -> (defined.isEmpty() || consumed(name)) && asks(requests, name))
                .findFirst();
        Long gpus = gpu.isPresent()
                ? total(gpu.get(), requests, slots, hosts)
                : GPUS.stream().anyMatch(this::consumed) ? Long.valueOf(0) : null;
        return new Resources(
                slots,
                hosts,
                gpus == null ? null : Math.clamp(gpus, 0, Integer.MAX_VALUE),
                memory.isPresent() ? total(memory.get(), requests, slots, hosts) : null);
    }

    private boolean consumed(String name) {
        Complex complex = defined.get(name);
        return complex != null && complex.consumed();
    }

    private boolean asks(Map<String, String> requests, String name) {
        return requests.containsKey(name) || Objects.requireNonNullElse(amount(requests, name), 0.0) > 0;
    }

    /** A job that names no amount of a consumable is charged its default. */
    private @Nullable Double amount(Map<String, String> requests, String name) {
        Complex complex = defined.get(name);
        return Amounts.number(requests.getOrDefault(name, complex == null ? "" : complex.byDefault()));
    }

    private @Nullable Long total(
            String name, Map<String, String> requests, @Nullable Integer slots, @Nullable Integer hosts) {
        Double each = amount(requests, name);
        Integer times = Objects.equals(slots, 1) ? slots : times(name, slots, hosts);
        return each == null || times == null ? null : Math.round(each * times);
    }

    private @Nullable Integer times(String name, @Nullable Integer slots, @Nullable Integer hosts) {
        Complex complex = defined.get(name);
        return switch (complex == null ? "" : complex.consumable()) {
            case "YES" -> slots;
            case "JOB" -> Integer.valueOf(1);
            case "HOST" -> hosts;
            // A limit is multiplied by the slots, while a load value is asked of each host.
            case "NO" -> name.startsWith("h_") ? slots : hosts;
            default -> null;
        };
    }
}
