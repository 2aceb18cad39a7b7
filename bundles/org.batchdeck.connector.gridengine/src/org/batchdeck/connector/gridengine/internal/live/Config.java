package org.batchdeck.connector.gridengine.internal.live;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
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
        List<Environment> environments,
        List<String> accessLists,
        @Nullable String lacking) {
    /** Names that sites give their general ones; others may start software of their own. */
    private static final List<String> USUAL =
            List.of("smp", "mpi", "orte", "openmpi", "threaded", "openmp", "shm", "sharedmem");

    public static Config read(Commands commands, List<Environment> environments, List<String> accessLists) {
        try {
            return new Config(
                    Complexes.parse(commands.text("qconf", "-sc")), queues(commands), environments, accessLists, null);
        } catch (Fault e) {
            return new Config(Complexes.UNKNOWN, Map.of(), List.of(), List.of(), e.sentence());
        }
    }

    /** A sentence on what is unknown for want of the settings; null when nothing is. */
    public @Nullable String without(String what) {
        return lacking == null ? null : what + " are unknown. " + lacking;
    }

    /** The names of the access lists; none where qconf is denied. */
    public static List<String> accessLists(Commands commands) {
        try {
            return commands.text("qconf", "-sul").lines().toList();
        } catch (Fault e) {
            return List.of();
        }
    }

    Optional<Environment> environment(String name) {
        return environments.stream().filter(it -> it.name().equals(name)).findFirst();
    }

    /** Those with so many slots that one of these queues offers, or any if none is named; the most general first. */
    public List<Environment> environments(List<String> among, int slots) {
        return environments.stream()
                .filter(it ->
                        it.slots() >= slots && offering(among, it).findAny().isPresent())
                .sorted(Comparator.comparing((Environment it) -> !it.open())
                        .thenComparing(it -> !USUAL.contains(it.name()))
                        .thenComparing(it -> -offering(among, it).count())
                        .thenComparing(Environment::name))
                .toList();
    }

    /** The sentence for when none does what is needed. */
    public String noEnvironment(String does) {
        return lacking == null
                ? "No parallel environment of the queues " + does + "."
                : "The parallel environments are unknown. " + lacking;
    }

    /** Whether the queue has the parallel environment, on any of its hosts. */
    public boolean offers(String queue, String environment) {
        return variants(queue, "pe_list").anyMatch(list -> Stanzas.items(list).contains(environment));
    }

    /** The slots of the largest instance of those queues that offer it. */
    public int mostSlots(List<String> among, Environment environment) {
        return offering(among, environment)
                .flatMap(queue -> variants(queue, "slots"))
                .mapToInt(slots -> Objects.requireNonNullElse(Amounts.count(slots), 0))
                .max()
                .orElse(0);
    }

    private Stream<String> offering(List<String> among, Environment environment) {
        return (among.isEmpty() ? queues.keySet() : among).stream().filter(queue -> offers(queue, environment.name()));
    }

    private Stream<String> variants(String queue, String setting) {
        return Stanzas.variants(queues.getOrDefault(queue, Map.of()).getOrDefault(setting, "")).stream();
    }

    /** The queue's h_rt, then those of its hosts that have their own; {@link Long#MAX_VALUE} for none. */
    List<Long> limits(String queue) {
        return variants(queue, "h_rt")
                .map(limit -> Objects.requireNonNullElse(Amounts.seconds(limit), Long.MAX_VALUE))
                .distinct()
                .toList();
    }

    private static Map<String, Map<String, String>> queues(Commands commands) {
        return Stanzas.parse(commands.listing("-sq", "*")).stream()
                .collect(Collectors.toMap(
                        queue -> queue.getOrDefault("qname", ""), Map::copyOf, (first, second) -> first));
    }
}
