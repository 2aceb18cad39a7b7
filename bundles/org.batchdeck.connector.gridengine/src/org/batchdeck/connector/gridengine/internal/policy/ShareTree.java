package org.batchdeck.connector.gridengine.internal.policy;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.ThingSchemas;

/** The nodes of the share tree below its root, by paths such as {@code /physics/alice}, each before those below it. */
public final class ShareTree {
    /** The leaf that stands for every user without one. */
    static final String DEFAULT = "default";

    private final NavigableMap<String, Long> shares =
            new TreeMap<>(Comparator.comparing(path -> path.replace('/', ' ')));
    private final Set<String> projects;

    private ShareTree(Set<String> projects) {
        this.projects = projects;
    }

    public static ShareTree read(Commands commands) {
        Map<String, Map<String, String>> nodes = new HashMap<>();
        Stanzas.parse(Stanzas.unwrapped(commands.listing("-sstree")).replace('=', ' '))
                .forEach(node -> nodes.put(node.getOrDefault("id", ""), node));
        ShareTree tree = new ShareTree(Set.copyOf(commands.names("-sprjl")));
        tree.addBelow("", nodes.getOrDefault("0", Map.of()), nodes);
        return tree;
    }

    /** From its {@link #entities}, with what an edit has changed in them. */
    static ShareTree of(List<Entity> were, List<Entity> edited, Set<String> projects) {
        ShareTree tree = new ShareTree(projects);
        Map<String, Entity> before = were.stream().collect(Collectors.toMap(Entity::name, node -> node));
        edited.forEach(node -> tree.shares.put(
                node.name(),
                Objects.requireNonNullElse(Amounts.whole(node.values().get(ThingSchemas.SHARES.id())), 1L)));
        for (Entity node : edited) {
            String list = node.value(ThingSchemas.BELOW);
            if (!list.equals(before.getOrDefault(node.name(), node).value(ThingSchemas.BELOW))) {
                tree.replaceBelow(node.name(), list);
            }
        }
        return tree;
    }

    /** @param list as {@link ThingSchemas#BELOW} has it */
    void replaceBelow(String path, String list) {
        below(path).clear();
        Stanzas.pairs(list.isEmpty() ? null : list)
                .forEach((below, own) -> shares.put(path + "/" + below, Long.valueOf(own)));
    }

    private void addBelow(String path, Map<String, String> node, Map<String, Map<String, String>> nodes) {
        for (String id : Stanzas.items(node.get("childnodes"))) {
            if (nodes.remove(id) instanceof Map<String, String> child) {
                String below = path + "/" + child.get("name");
                shares.put(below, Objects.requireNonNullElse(Amounts.whole(child.get("shares")), 0L));
                addBelow(below, child, nodes);
            }
        }
    }

    ShareTree copy() {
        ShareTree copy = new ShareTree(projects);
        copy.shares.putAll(shares);
        return copy;
    }

    /** Changing it changes the tree. */
    NavigableMap<String, Long> shares() {
        return shares;
    }

    /** A view of all that are below a node. */
    NavigableMap<String, Long> below(String path) {
        return shares.subMap(path + "/", false, path + "!", false);
    }

    boolean isProject(String path) {
        return projects.contains(name(path));
    }

    /** Whether it only holds others, so that Grid Engine does not take it as a leaf. */
    boolean isBranch(String path) {
        return !isProject(path) && !below(path).isEmpty();
    }

    /** Empty for the root. */
    static String above(String path) {
        return path.substring(0, path.lastIndexOf('/'));
    }

    static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    List<Entity> entities() {
        return shares.entrySet().stream()
                .map(node -> {
                    String below = below(node.getKey()).entrySet().stream()
                            .map(one -> one.getKey().substring(node.getKey().length() + 1) + "=" + one.getValue())
                            .collect(Collectors.joining(","));
                    String own = node.getValue().toString();
                    return new Entity(
                            node.getKey(),
                            below.isEmpty()
                                    ? Map.of(ThingSchemas.SHARES.id(), own)
                                    : Map.of(ThingSchemas.SHARES.id(), own, ThingSchemas.BELOW.id(), below));
                })
                .toList();
    }
}
