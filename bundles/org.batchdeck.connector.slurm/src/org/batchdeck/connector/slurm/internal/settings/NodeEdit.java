package org.batchdeck.connector.slurm.internal.settings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.text.Words;

/** Modifies nodes, and adds or removes them: in the running controller where it has dynamic nodes, and otherwise in its file. */
record NodeEdit(Site site, EditAction action, Snapshot before, Earlier earlier) implements Edit {
    @Override
    public Set<Key.Route> routes() {
        return Set.of(isLive() ? Key.Route.LIVE : Key.Route.RESTART);
    }

    @Override
    public Set<String> filed() {
        if (!isLive()) {
            return Edit.super.filed();
        }
        boolean inFile = action.verb() == EditAction.Verb.MODIFY && !nodes().allMatch(Site::isDynamic);
        return Stream.concat(NodeKeys.FILED.stream().filter(key -> inFile), Stream.of(NodeKeys.QUEUES))
                .filter(setting -> action.value(setting).isPresent())
                .map(Setting::id)
                .collect(Collectors.toSet());
    }

    @Override
    public List<String> warnings() {
        if (isLive()) {
            return List.of();
        }
        return List.of(
                "Other nodes in slurm.conf need a restart of slurmctld and every slurmd, and may need lines in gres.conf and topology.conf too."
                        + (site.restartsToReconfigure()
                                ? ""
                                : " Restart at once: until then, a reconfigure stops this release's controller."));
    }

    @Override
    public List<Plan.Step> commands() {
        if (action.verb() == EditAction.Verb.CREATE
                && action.items().stream().anyMatch(name -> name.matches("(?i)DEFAULT|ALL"))) {
            throw Fault.badInput("Slurm keeps the names DEFAULT and ALL for itself.");
        }
        Map<String, Set<String>> members = members();
        if (!isLive()) {
            if (action.value(NodeKeys.COMMENT).isPresent()) {
                throw NodeKeys.COMMENT.refusal("It can be set once the controller knows the node.");
            }
            return List.of();
        }
        List<Plan.Step> steps = new ArrayList<>();
        List<String> updates = new ArrayList<>();
        if (action.verb() == EditAction.Verb.MODIFY) {
            action.value(NodeKeys.FEATURES).ifPresent(features -> {
                updates.add("AvailableFeatures=" + features);
                // Slurm refuses active features that are not available. With a plugin, they are the plugin's to set.
                if (site.setting("NodeFeaturesPlugins").isEmpty()) {
                    updates.add("ActiveFeatures=" + features);
                }
            });
            action.value(NodeKeys.WEIGHT).ifPresent(weight -> updates.add(NodeKeys.WEIGHT.argument(weight)));
        } else if (action.verb() == EditAction.Verb.CREATE) {
            steps.addAll(onNodes(
                    "create",
                    definition().entrySet().stream()
                            .map(entry -> entry.getKey() + "=" + entry.getValue())
                            .toList()));
        } else {
            steps.addAll(onNodes("delete", List.of()));
        }
        action.value(NodeKeys.COMMENT).ifPresent(comment -> updates.add("Comment=" + comment));
        steps.addAll(updates.isEmpty() ? List.of() : onNodes("update", updates));
        members.forEach((partition, hosts) -> steps.add(site.scontrol(
                action.items(),
                List.of(
                        "update",
                        SlurmConf.PARTITION + "=" + partition,
                        "Nodes=" + PartitionLines.compressed(hosts)))));
        return steps;
    }

    @Override
    public Map<String, Set<String>> file(SlurmConf conf) {
        Set<String> items = Set.copyOf(action.items());
        PartitionLines partitions = new PartitionLines(conf, before.get(Part.NODES));
        Map<String, Set<String>> lacking = new HashMap<>();
        BiConsumer<String, Setting> lacks = (node, setting) ->
                lacking.computeIfAbsent(node, key -> new HashSet<>()).add(setting.id());
        if (action.verb() == EditAction.Verb.DELETE) {
            partitions.forget(items);
        } else if (action.verb() == EditAction.Verb.CREATE && !isLive()) {
            define(conf);
        }
        for (Stanza line : conf.stanzas(SlurmConf.NODE)) {
            List<String> own = HostList.expand(line.name()).stream()
                    .filter(items::contains)
                    .toList();
            List<Key> keys = Key.touched(NodeKeys.FILED, action).stream()
                    .filter(key -> !key.same(action.value(key).orElseThrow(), line.value(key, "")))
                    .toList();
            if (!own.isEmpty() && action.verb() == EditAction.Verb.DELETE) {
                line.apart(items).remove();
            } else if (!own.isEmpty() && !keys.isEmpty()) {
                Stanza apart = line.apart(items);
                keys.forEach(key -> apart.set(key, action.value(key).orElseThrow(), ""));
                keys.forEach(key -> own.forEach(node -> lacks.accept(node, key)));
            }
        }
        action.value(NodeKeys.QUEUES).map(Words::items).ifPresent(wanted -> {
            wanted.stream()
                    .filter(name -> conf.partition(name).isEmpty())
                    .findFirst()
                    .ifPresent(name -> {
                        throw Fault.failed("Partition " + name + " is not in slurm.conf.");
                    });
            for (Stanza line : conf.stanzas(SlurmConf.PARTITION)) {
                Set<String> hosts = partitions.hosts(line);
                boolean serves = wanted.contains(line.name());
                items.stream()
                        .filter(node -> hosts.contains(node) != serves)
                        .forEach(node -> lacks.accept(node, NodeKeys.QUEUES));
                partitions.setHosts(line, moved(hosts, action, line.name()));
            }
        });
        return lacking;
    }

    private void define(SlurmConf conf) {
        if (!Collections.disjoint(conf.nodes(), action.items())) {
            throw Fault.failed("slurm.conf has it already, and the controller awaits a restart.");
        }
        Stanza line = conf.add(SlurmConf.NODE, HostList.compress(action.items()));
        definition().forEach((key, value) -> line.place().edit(old -> old.with(key, value)));
    }

    /** What is not given comes from the DEFAULT lines. */
    private Map<String, String> definition() {
        Map<String, String> fields = new LinkedHashMap<>();
        long sockets = Long.parseLong(action.value(NodeKeys.SOCKETS).orElse("1"));
        long threads = Long.parseLong(action.value(NodeKeys.THREADS).orElse("1"));
        long cores = Long.parseLong(action.value(NodeKeys.CORES).orElse("1"));
        if (cores % (sockets * threads) != 0 || cores > 65_533) {
            throw NodeKeys.CORES.refusal(
                    "They must be a multiple of the sockets times the threads per core, and at most 65,533.");
        }
        if (action.value(NodeKeys.CORES).isPresent()) {
            fields.put("CPUs", Long.toString(cores));
            fields.put("Sockets", Long.toString(sockets));
            fields.put("CoresPerSocket", Long.toString(cores / sockets / threads));
            fields.put("ThreadsPerCore", Long.toString(threads));
        }
        Key.touched(List.of(NodeKeys.MEMORY, NodeKeys.FEATURES, NodeKeys.WEIGHT), action)
                .forEach(key ->
                        fields.put(key.word(), key.write(action.value(key).orElseThrow())));
        action.value(NodeKeys.GPUS).filter(count -> !count.equals("0")).ifPresent(count -> {
            if (!Words.items(site.setting("GresTypes")).contains("gpu")) {
                throw NodeKeys.GPUS.refusal("This cluster's GresTypes has no gpu.");
            }
            fields.put("Gres", "gpu:" + count);
        });
        fields.put("State", "FUTURE");
        return fields;
    }

    /** The nodes of each partition that gains or loses some. Slurm takes only the whole list. */
    private Map<String, Set<String>> members() {
        if (action.value(NodeKeys.QUEUES).isEmpty()) {
            return Map.of();
        }
        Map<String, Set<String>> present = new TreeMap<>();
        before.get(Part.QUEUES)
                .forEach(queue -> present.put(
                        queue.name(),
                        Set.copyOf(HostList.expand(queue.settings().getOrDefault(PartitionKeys.HOSTS.id(), "")))));
        for (Action done : earlier.actions()) {
            if (done instanceof EditAction edit && edit.schema().equals(action.schema())) {
                present.replaceAll((partition, hosts) -> moved(hosts, edit, partition));
            } else if (done instanceof EditAction edit
                    && edit.schema().equals(PartitionKeys.SCHEMA)
                    && (edit.verb() == EditAction.Verb.CREATE
                            || edit.value(PartitionKeys.HOSTS).isPresent())) {
                edit.items()
                        .forEach(partition -> present.put(
                                partition,
                                Set.copyOf(HostList.expand(
                                        edit.value(PartitionKeys.HOSTS).orElse("")))));
            }
        }
        List<String> unknown = Words.items(action.value(NodeKeys.QUEUES).orElseThrow()).stream()
                .filter(name -> !present.containsKey(name))
                .toList();
        if (!unknown.isEmpty()) {
            throw NodeKeys.QUEUES.refusal("There is no partition " + Words.some(unknown) + ".");
        }
        Map<String, Set<String>> members = new TreeMap<>(present);
        members.replaceAll((partition, hosts) -> moved(hosts, action, partition));
        members.entrySet().removeAll(present.entrySet());
        return members;
    }

    private static Set<String> moved(Set<String> hosts, EditAction edit, String partition) {
        Set<String> moved = new HashSet<>(hosts);
        edit.value(NodeKeys.QUEUES)
                .map(Words::items)
                .ifPresent(wanted -> edit.items().forEach(wanted.contains(partition) ? moved::add : moved::remove));
        return moved;
    }

    /** Slurm would delete a node of the file too, and then die at the next reconfigure. */
    private boolean isLive() {
        return switch (action.verb()) {
            case MODIFY -> true;
            case CREATE ->
                site.setting("SelectType").contains("cons_tres")
                        && Amounts.whole(site.setting("MaxNodeCount")) instanceof Long most
                        && most
                                >= before.get(Part.NODES).size()
                                        + action.items().size();
            case DELETE -> {
                if (nodes().map(Site::isDynamic).distinct().count() > 1) {
                    throw Fault.badInput("Delete dynamic nodes apart from those of slurm.conf.");
                }
                yield nodes().allMatch(Site::isDynamic);
            }
        };
    }

    private Stream<Node> nodes() {
        Set<String> items = Set.copyOf(action.items());
        return before.get(Part.NODES).stream().filter(node -> items.contains(node.name()));
    }

    private List<Plan.Step> onNodes(String verb, List<String> arguments) {
        return Plan.inBulk(
                action.items(),
                some -> site.scontrol(Stream.concat(
                                Stream.of(verb, SlurmConf.NODE + "=" + HostList.compress(some)), arguments.stream())
                        .toList()));
    }
}
