package org.batchdeck.connector.gridengine.internal.live;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/** The resources that a site defines. They tell whether a request counts for each slot, each host or once. */
public final class Complexes {
    static final Complexes UNKNOWN = new Complexes(Map.of());

    /** Sites differ in which of these stands for a job's memory. */
    private static final List<String> MEMORY =
            List.of("m_mem_free", "mem_free", "h_rss", "virtual_free", "h_vmem", "h_data");

    private static final List<String> GPUS = List.of("gpu", "gpus", "ngpus", "gpu_card");

    /** What a request counts for. */
    public enum Scope {
        SLOT,
        HOST,
        JOB
    }

    /** @param consumable NO, YES (for each slot), JOB or HOST */
    private record Complex(String shortcut, String type, String consumable, String byDefault) {
        boolean consumed() {
            return !consumable.equals("NO");
        }
    }

    private final Map<String, Complex> defined;

    private Complexes(Map<String, Complex> defined) {
        this.defined = defined;
    }

    /** The cells of each resource in the table of {@code qconf -sc}. */
    public static Stream<String[]> rows(String table) {
        return table.lines()
                .map(line -> line.strip().split("\\s+"))
                .filter(cells -> cells.length >= 7 && !cells[0].startsWith("#"));
    }

    /** From the table of {@code qconf -sc}. */
    static Complexes parse(String table) {
        return new Complexes(rows(table)
                .collect(Collectors.toMap(
                        cells -> cells[0],
                        cells -> new Complex(cells[1], cells[2], cells[5], cells[6]),
                        (first, second) -> first)));
    }

    /** The memory of a job that requests none. A slot comes with no sibling thread. */
    public Grant grant() {
        Long one = resources(Map.of(), 1, 1).memoryBytes();
        if (one == null) {
            return Grant.NONE;
        }
        boolean forEachSlot = !one.equals(resources(Map.of(), 2, 1).memoryBytes());
        return forEachSlot ? new Grant(1, List.of(one), List.of()) : new Grant(1, List.of(), List.of(one));
    }

    /** @param hosts null for a parallel job that has not been placed */
    Resources resources(Map<String, String> requests, @Nullable Integer slots, @Nullable Integer hosts) {
        Optional<String> memory = memoryIn(requests);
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

    /**
     * What falls to some slots on one host.
     *
     * @param all whether they are all of the job's there; if not, only what counts for each slot can be told
     */
    JobDetails.Share share(Map<String, String> requests, int slots, boolean all) {
        Map<String, String> counted = new HashMap<>(requests);
        boolean whole = all || !counted.keySet().removeIf(name -> GPUS.contains(name) && !isForEachSlot(name));
        Resources some = resources(counted, slots, 1);
        return new JobDetails.Share(
                slots,
                whole ? some.gpus() : null,
                all || memoryIn(requests).filter(this::isForEachSlot).isPresent() ? some.memoryBytes() : null);
    }

    /** The resource to ask for memory by. */
    public String memory() {
        return MEMORY.stream().filter(this::consumed).findFirst().orElse("mem_free");
    }

    /** The resource to ask for GPUs by. */
    public String gpu() {
        return GPUS.stream().filter(this::consumed).findFirst().orElse("gpu");
    }

    /** Whether it is a boolean resource, or could be one where they are unknown. */
    public boolean mayBeFlag(String name) {
        Complex complex = defined.get(name);
        return complex == null
                ? defined.isEmpty() && !name.contains("-")
                : complex.type().equals("BOOL");
    }

    /** Empty for a resource that is not known. */
    public Optional<Scope> scope(String name) {
        return Optional.ofNullable(defined.get(name)).map(complex -> switch (complex.consumable()) {
            case "YES" -> Scope.SLOT;
            case "JOB" -> Scope.JOB;
            case "HOST" -> Scope.HOST;
            // A limit is multiplied by the slots, while a load value is asked of each host.
            case "NO" -> name.startsWith("h_") ? Scope.SLOT : Scope.HOST;
            default -> null;
        });
    }

    /** What the scheduler counts against a host comes before what is only a limit or a condition. */
    Optional<String> memoryIn(Map<String, String> requests) {
        return MEMORY.stream()
                .filter(name -> consumed(name) && asks(requests, name))
                .findFirst()
                .or(() -> MEMORY.stream().filter(requests::containsKey).findFirst());
    }

    /** The architecture and the boolean resources among some requests: each feature, by its resource. */
    static Map<String, String> features(Map<String, String> requests) {
        Map<String, String> features = new LinkedHashMap<>();
        requests.forEach((name, value) -> {
            if (name.equals("arch") || value.equalsIgnoreCase("true")) {
                features.put(name, name.equals("arch") ? value : name);
            }
        });
        return features;
    }

    public boolean isDefined(String name) {
        return defined.containsKey(name);
    }

    /** The resource that has this shortcut, which no new one may have as its name. */
    public Optional<String> shortenedTo(String name) {
        return defined.entrySet().stream()
                .filter(one ->
                        !one.getKey().equals(name) && one.getValue().shortcut().equals(name))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    List<String> consumables() {
        return defined.keySet().stream().filter(this::consumed).sorted().toList();
    }

    /** Whether it is a consumable that is a plain number. */
    boolean isCounted(String name) {
        return defined.get(name) instanceof Complex complex
                && complex.consumed()
                && List.of("INT", "DOUBLE").contains(complex.type());
    }

    private boolean isForEachSlot(String name) {
        return scope(name).equals(Optional.of(Scope.SLOT));
    }

    public boolean consumed(String name) {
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

    @Nullable
    Long total(String name, Map<String, String> requests, @Nullable Integer slots, @Nullable Integer hosts) {
        Double each = amount(requests, name);
        Integer times = Objects.equals(slots, 1) ? slots : times(name, slots, hosts);
        return each == null || times == null ? null : Math.round(each * times);
    }

    private @Nullable Integer times(String name, @Nullable Integer slots, @Nullable Integer hosts) {
        return scope(name)
                .map(scope -> switch (scope) {
                    case SLOT -> slots;
                    case HOST -> hosts;
                    case JOB -> Integer.valueOf(1);
                })
                .orElse(null);
    }
}
