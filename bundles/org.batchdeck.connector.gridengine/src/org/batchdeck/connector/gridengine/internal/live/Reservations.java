package org.batchdeck.connector.gridengine.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.notation.Extras;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Advance reservations, each with the settings that would make it again. */
public final class Reservations {
    private final Config config;
    private final Map<String, Node> nodes;

    private Reservations(Config config, List<Node> nodes) {
        this.config = config;
        this.nodes = nodes.stream().collect(Collectors.toMap(Node::name, node -> node, (first, second) -> first));
    }

    /** The suppliers are asked only when there is a reservation that needs them. */
    public static List<Reservation> read(
            Commands commands,
            Supplier<Config> config,
            Supplier<List<Node>> nodes,
            Supplier<Reading<List<Job>>> jobs,
            Usage usage,
            Instant now) {
        List<Booking> bookings = Booking.read(commands);
        Map<String, Long> used = usage.of(bookings, jobs, now);
        if (bookings.isEmpty()) {
            return List.of();
        }
        Reservations reader = new Reservations(config.get(), nodes.get());
        return bookings.stream()
                .map(booking -> reader.reservation(booking, used.get(booking.text("id"))))
                .toList();
    }

    public static List<String> numbersOf(String name, Commands commands) {
        return Booking.read(commands).stream()
                .filter(booking -> booking.name().equals(name))
                .map(booking -> booking.text("id"))
                .toList();
    }

    private Reservation reservation(Booking booking, @Nullable Long used) {
        String id = booking.text("id");
        String name = booking.name();
        Instant start = booking.time("start_time");
        Instant end = booking.time("end_time");
        Map<String, Integer> hosts = booking.hosts();
        int slots = hosts.values().stream().mapToInt(Integer::intValue).sum();
        Resources resources = config.complexes().resources(booking.requests(), slots, hosts.size());

        Map<ReservationSetting, String> values = new EnumMap<>(ReservationSetting.class);
        values.put(ReservationSetting.NAME, name);
        values.put(ReservationSetting.START, start.toString());
        values.put(
                ReservationSetting.DURATION,
                Long.toString(Duration.between(start, end).toSeconds()));
        Map<Boolean, List<String>> access = Words.items(booking.text("acl_list")).stream()
                .collect(Collectors.partitioningBy(entry -> entry.startsWith("@" + Extras.GROUP_LIST)));
        values.put(ReservationSetting.USERS, String.join(",", access.getOrDefault(false, List.of())));
        values.put(
                ReservationSetting.GROUPS,
                access.getOrDefault(true, List.of()).stream()
                        .map(list -> list.substring(1 + Extras.GROUP_LIST.length()))
                        .collect(Collectors.joining(",")));

        Map<String, String> rest = new LinkedHashMap<>(booking.requests());
        Optional<String> memory = config.complexes().memoryIn(rest).filter(rest::containsKey);
        if (memory.isEmpty()
                && hosts.keySet().stream().allMatch(host -> isWhole(booking, host, hosts.getOrDefault(host, 0)))) {
            values.put(ReservationSetting.HOSTS, HostList.compress(hosts.keySet()));
            rest.remove("hostname");
        } else {
            int cores = taskCores(booking, slots);
            values.put(ReservationSetting.TASKS, Integer.toString(slots / cores));
            values.put(ReservationSetting.TASK_CORES, cores == 1 ? "" : Integer.toString(cores));
            values.put(ReservationSetting.QUEUE, booking.queues().size() == 1 ? String.join("", booking.queues()) : "");
            Long bytes = resources.memoryBytes();
            if (memory.isPresent() && bytes != null) {
                values.put(ReservationSetting.TASK_MEMORY, Long.toString(bytes / (slots / cores)));
                rest.remove(memory.get());
            }
        }
        Map<String, String> features = Complexes.features(rest);
        values.put(ReservationSetting.FEATURES, String.join(",", features.values()));
        rest.keySet().removeAll(features.keySet());
        values.values().removeIf(String::isEmpty);

        Map<String, String> extra = new HashMap<>(booking.facts());
        extra.keySet().removeAll(Set.of("id", "name", "start_time", "end_time", "duration"));
        String beyond = Stream.concat(
                        rest.entrySet().stream().map(request -> request.getKey() + "=" + request.getValue()),
                        Words.items(booking.text("xacl_list")).stream().map(user -> "the exclusion of " + user))
                .collect(Collectors.joining(", "));
        if (!beyond.isEmpty()) {
            extra.put(Extras.BEYOND_SETTINGS, beyond);
        }
        return new Reservation(
                id,
                name,
                booking.state(),
                start,
                end,
                hosts.isEmpty() ? null : HostList.compress(hosts.keySet()),
                resources,
                new Settings<>(values),
                used,
                Map.copyOf(extra));
    }

    private boolean isWhole(Booking booking, String host, int slots) {
        Node node = nodes.get(host);
        String environment = environment(booking);
        return node != null
                && slots
                        >= Hosts.slots(
                                node,
                                queue -> environment.isEmpty()
                                        || config.lacking() != null
                                        || config.offers(queue, environment));
    }

    private int taskCores(Booking booking, int slots) {
        return config.environment(environment(booking))
                .map(it -> it.perHost(slots))
                .filter(each -> each > 0 && slots % each == 0)
                .orElse(1);
    }

    /** Its name, or the pattern that was asked for; empty for a single slot. */
    private static String environment(Booking booking) {
        return booking.text("granted_parallel_environment").split(" ", 2)[0];
    }
}
