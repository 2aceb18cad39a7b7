package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.slurm.internal.notation.NodeLists;
import org.batchdeck.connector.slurm.internal.notation.Tres;
import org.jspecify.annotations.Nullable;

/** The reservations that scontrol shows. */
final class Reservations {
    /** What Slurm makes of UNLIMITED. */
    static final Duration ENDLESS = Duration.ofDays(365);

    private static final Pattern HEAD =
            Pattern.compile("(?m)^ReservationName=(.*) (?=StartTime=\\d+ EndTime=\\d+ Duration=\\S+\\n +Nodes=)");

    private Reservations() {}

    /** @param nodes asked for only to tell a reservation of cores from one of whole nodes, which scontrol does not */
    static List<Reservation> read(Commands commands, Supplier<List<Node>> nodes, Instant now) {
        String text = commands.text("scontrol", "--local", "show", "reservation");
        List<MatchResult> heads = HEAD.matcher(text).results().toList();
        if (heads.isEmpty() && !text.contains("No reservations")) {
            throw Fault.failed("The answer of scontrol show reservation is not a list of reservations.");
        }
        Map<String, Node> byName = new HashMap<>();
        if (!heads.isEmpty()) {
            nodes.get().forEach(node -> byName.put(node.name(), node));
        }
        List<Reservation> all = new ArrayList<>();
        for (int index = 0; index < heads.size(); index++) {
            int end = index + 1 < heads.size() ? heads.get(index + 1).start() : text.length();
            Map<String, String> facts =
                    Facts.parse(text.substring(heads.get(index).end(), end), Set.of("Comment"), Map.of());
            all.add(reservation(heads.get(index).group(1), facts, byName, now));
        }
        return List.copyOf(all);
    }

    private static Reservation reservation(
            String name, Map<String, String> facts, Map<String, Node> nodes, Instant now) {
        Instant start = Objects.requireNonNullElse(Facts.time(facts.get("StartTime")), Instant.EPOCH);
        Instant end = Objects.requireNonNullElse(Facts.time(facts.get("EndTime")), start);
        boolean endless = start.plus(ENDLESS).equals(end);
        String hosts = NodeLists.valid(facts.getOrDefault("Nodes", ""));
        List<String> names = hosts == null ? List.of() : HostList.expand(hosts);
        List<Node> held =
                names.stream().filter(nodes::containsKey).map(nodes::get).toList();
        Resources tres = Tres.parse(facts.getOrDefault("TRES", ""));
        Integer cores = names.isEmpty() ? Integer.valueOf(0) : tres.cores();
        Long installed = sum(held, Resources::cores);
        boolean partial = cores != null && installed != null && held.size() == names.size() && cores < installed;

        Map<ReservationSetting, String> settings = new EnumMap<>(ReservationFlags.settings(facts));
        settings.put(ReservationSetting.NAME, name);
        settings.put(ReservationSetting.START, start.toString());
        settings.put(ReservationSetting.ENDLESS, endless ? ValueForm.YES : ValueForm.NO);
        if (!endless) {
            settings.put(
                    ReservationSetting.DURATION,
                    Long.toString(Duration.between(start, end).toSeconds()));
        }
        ReservationTerms.LISTS.forEach((setting, key) -> settings.put(setting, facts.getOrDefault(key, "")));
        settings.put(ReservationSetting.QUEUE, facts.getOrDefault("PartitionName", ""));
        if (hosts != null && !ReservationFlags.of(facts).contains("PART_NODES")) {
            String features = facts.getOrDefault("Features", "");
            settings.put(
                    ReservationSetting.FEATURES,
                    features.matches("[^|*(\\[]*") ? features.replace('&', ',') : features);
            if (ReservationFlags.namesItsNodes(facts)) {
                settings.put(ReservationSetting.HOSTS, hosts);
            } else if (!partial) {
                settings.put(ReservationSetting.NODES, Integer.toString(names.size()));
            }
            if (partial) {
                settings.put(ReservationSetting.TASKS, facts.getOrDefault("CoreCnt", ""));
            }
        }
        settings.values().removeIf(String::isEmpty);

        boolean whole = !partial && held.size() == names.size();
        Long gpus = whole ? sum(held, Resources::gpus) : null;
        Map<String, String> extra = new HashMap<>(facts);
        extra.keySet().removeAll(Set.of("StartTime", "EndTime", "NodeName", "CoreIDs"));
        extra.values().remove("n/a");
        if (endless) {
            extra.put("EndTime", end.toString());
        }
        return new Reservation(
                name,
                name,
                state(facts, held, end, now),
                start,
                endless ? null : end,
                hosts,
                new Resources(
                        cores,
                        names.size(),
                        gpus == null ? null : Integer.valueOf(gpus.intValue()),
                        whole ? sum(held, Resources::memoryBytes) : null),
                new Settings<>(settings),
                null,
                Map.copyOf(extra));
    }

    /** Nodes that are out of service are what a maintenance is for. */
    private static ReservationState state(Map<String, String> facts, List<Node> held, Instant end, Instant now) {
        if (!"ACTIVE".equals(facts.get("State"))) {
            return end.isBefore(now) ? ReservationState.ENDED : ReservationState.PLANNED;
        }
        boolean lacking = held.stream()
                .map(Node::state)
                .anyMatch(Set.of(NodeState.DOWN, NodeState.DRAINED, NodeState.DRAINING)::contains);
        return lacking && !ReservationFlags.of(facts).contains("MAINT")
                ? ReservationState.DEGRADED
                : ReservationState.ACTIVE;
    }

    private static @Nullable Long sum(List<Node> nodes, Function<Resources, @Nullable Number> amount) {
        long sum = 0;
        for (Node node : nodes) {
            Number one = amount.apply(node.installed());
            if (one == null) {
                return null;
            }
            sum += one.longValue();
        }
        return sum;
    }
}
