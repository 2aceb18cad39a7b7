package org.batchdeck.connector.slurm.internal.settings;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.text.NaturalOrder;

/** What the lines of partitions come to, with node sets and the cluster's own defaults. */
record PartitionLines(SlurmConf conf, List<Node> nodes) {
    /** What holds where neither the line nor a DEFAULT line has the key. */
    String otherwise(Stanza line, Key key) {
        return key.read(
                key.equals(PartitionKeys.PREEMPT_MODE)
                        ? Optional.of(conf.global(key.word()))
                                .filter(mode -> !mode.isEmpty())
                                .orElse("OFF")
                        : key.equals(PartitionKeys.NO_ROOT)
                                ? conf.global(key.word())
                                : key.word().startsWith("Priority")
                                        ? line.text("Priority").orElse("")
                                        : "");
    }

    /** Whether a reconfigure would leave a partition's live value as it is. */
    boolean has(Stanza line, Key key, String value) {
        if (key.equals(PartitionKeys.HOSTS)) {
            return hosts(line).equals(Set.copyOf(HostList.expand(value)));
        }
        String filed = line.value(key, otherwise(line, key));
        return key.same(value, filed)
                || (key.equals(PartitionKeys.DEFAULT_LIMIT)
                        && filed.isEmpty()
                        && has(line, PartitionKeys.LIMIT, value));
    }

    /** @return whether anything had to change */
    boolean set(Stanza line, Key key, String value) {
        if (key.equals(PartitionKeys.HOSTS)) {
            return setHosts(line, Set.copyOf(HostList.expand(value)));
        }
        if (value.isEmpty()
                && key.word().endsWith("MemPerNode")
                && line.inherited(key.word()).isPresent()) {
            throw Fault.failed("A DEFAULT line sets " + key.word() + ", which one partition cannot undo.");
        }
        return line.set(key, value, otherwise(line, key));
    }

    Set<String> hosts(Stanza line) {
        Set<String> hosts = new HashSet<>();
        Map<String, ConfLine> sets = nodeSets();
        for (String name : named(line)) {
            if (name.equalsIgnoreCase("ALL")) {
                hosts.addAll(conf.nodes());
                nodes.stream().filter(Site::isDynamic).forEach(node -> hosts.add(node.name()));
            } else if (sets.get(name) instanceof ConfLine set) {
                hosts.addAll(HostList.expand(set.value("Nodes").orElse("")));
                set.value("Feature")
                        .ifPresent(feature -> nodes.stream()
                                .filter(node -> node.features().contains(feature))
                                .forEach(node -> hosts.add(node.name())));
            } else {
                hosts.add(name);
            }
        }
        return hosts;
    }

    /** Node sets stay named as long as nodes are only added. */
    boolean setHosts(Stanza line, Set<String> wanted) {
        Set<String> present = hosts(line);
        if (present.equals(wanted)) {
            return false;
        }
        boolean keepsSets = wanted.containsAll(present)
                && !Collections.disjoint(named(line), nodeSets().keySet());
        String text = keepsSets
                ? line.text("Nodes").orElse("") + ","
                        + compressed(wanted.stream()
                                .filter(host -> !present.contains(host))
                                .toList())
                : compressed(wanted);
        line.place().edit(old -> old.with("Nodes", text));
        return true;
    }

    /** Takes nodes out of every list that names them. */
    void forget(Set<String> gone) {
        for (SlurmConf.Place place : Stream.of(SlurmConf.PARTITION, "NodeSet")
                .flatMap(kind -> conf.ofKind(kind).stream())
                .toList()) {
            List<String> named =
                    new ArrayList<>(HostList.expand(place.line().value("Nodes").orElse("")));
            if (named.removeIf(gone::contains)) {
                place.edit(line -> line.with("Nodes", compressed(named)));
            }
        }
    }

    /** The controller does not survive a partition with a node that the file does not define. */
    Optional<String> hazard() {
        Set<String> known = new HashSet<>(conf.nodes());
        known.addAll(nodeSets().keySet());
        for (Stanza line : conf.stanzas(SlurmConf.PARTITION)) {
            List<String> unknown = named(line).stream()
                    .filter(name -> !known.contains(name) && !name.equalsIgnoreCase("ALL"))
                    .toList();
            if (!unknown.isEmpty()) {
                return Optional.of("Partition " + line.name() + " would name " + HostList.compress(unknown)
                        + " in slurm.conf, which does not define such a node.");
            }
        }
        return Optional.empty();
    }

    static String compressed(Collection<String> hosts) {
        return HostList.compress(hosts.stream().sorted(NaturalOrder::compare).toList());
    }

    private static List<String> named(Stanza line) {
        return HostList.expand(line.text("Nodes").orElse("").strip());
    }

    private Map<String, ConfLine> nodeSets() {
        return conf.ofKind("NodeSet").stream()
                .map(SlurmConf.Place::line)
                .collect(Collectors.toMap(
                        line -> line.value("NodeSet").orElse(""), line -> line, (first, later) -> later));
    }
}
