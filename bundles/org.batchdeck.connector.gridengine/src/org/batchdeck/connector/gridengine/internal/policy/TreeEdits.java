package org.batchdeck.connector.gridengine.internal.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.gridengine.internal.admin.Qconf;
import org.batchdeck.connector.gridengine.internal.admin.Steps;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.gridengine.internal.schema.ThingSchemas;

/** Edits the share tree. Grid Engine takes only a tree whose leaves are all users, projects or {@code default}. */
final class TreeEdits {
    private final ShareTree tree;
    private final Steps steps = new Steps();

    /** @param tree is changed as the edits would change it */
    TreeEdits(ShareTree tree) {
        this.tree = tree;
    }

    Plan plan(EditAction edit) {
        ShareTree was = tree.copy();
        edit.items().forEach(path -> {
            if (edit.verb() == EditAction.Verb.DELETE) {
                delete(path);
            } else {
                set(edit, path);
            }
        });
        List<String> gone = was.shares().keySet().stream()
                .filter(path -> !tree.shares().containsKey(path))
                .toList();
        Set<String> items = Set.copyOf(edit.items());
        // An item is set even where an earlier edit of the change has made it, so that it has a command.
        List<String> set = tree.shares().entrySet().stream()
                .filter(node -> items.contains(node.getKey())
                        || !node.getValue().equals(was.shares().get(node.getKey())))
                .map(Map.Entry::getKey)
                .toList();

        steps.warn(
                "These nodes are deleted too: %s.",
                gone.stream().filter(path -> !items.contains(path)).toList());
        if (tree.shares().isEmpty()) {
            steps.whole(Steps.Stage.DELETE, edit.items(), Steps.call(List.of("qconf", "-dstree")));
            return steps.plan();
        }
        ShareTree between = was.copy();
        gone.forEach(between.shares()::remove);
        // A user who moves may not be in the tree twice, so deleting comes first unless it would leave a branch bare.
        boolean bare = gone.stream()
                .map(ShareTree::above)
                .anyMatch(path -> between.shares().containsKey(path) && was.isBranch(path) && !between.isBranch(path));
        chains(gone)
                .reversed()
                .forEach(chain -> add(
                        bare ? Steps.Stage.DELETE : Steps.Stage.DEFINE,
                        "-dstnode",
                        String.join(",", chain.reversed()),
                        chain,
                        items));
        chains(set)
                .forEach(chain -> add(
                        Steps.Stage.CHANGE,
                        "-astnode",
                        chain.stream()
                                .map(path -> path + "=" + tree.shares().get(path))
                                .collect(Collectors.joining(",")),
                        chain,
                        items));
        return steps.plan();
    }

    private void set(EditAction edit, String path) {
        if (edit.verb() == EditAction.Verb.CREATE) {
            if (!path.startsWith("/")) {
                throw Fault.badInput("A node of the share tree is named by its path, such as /" + path + ".");
            }
            Stream.of(path.substring(1).split("/", -1)).forEach(Qconf::checked);
            for (String above = path; !above.isEmpty(); above = ShareTree.above(above)) {
                if (tree.shares().putIfAbsent(above, 1L) == null
                        && !edit.items().contains(above)) {
                    steps.warn("These nodes are made too, with 1 share: %s.", List.of(above));
                }
            }
        }
        edit.value(ThingSchemas.SHARES)
                .ifPresent(value -> tree.shares()
                        .put(path, Long.valueOf(Attribute.within(ThingSchemas.SHARES, value.isEmpty() ? "1" : value))));
        edit.value(ThingSchemas.BELOW).ifPresent(list -> {
            if (list.isEmpty() && tree.isBranch(path)) {
                throw ThingSchemas.BELOW.refusal(path + " is no user or project, so it needs some; delete it instead.");
            }
            tree.replaceBelow(path, list);
        });
    }

    private void delete(String path) {
        tree.below(path).clear();
        String above = ShareTree.above(path);
        if (tree.shares().remove(path) != null
                && !above.isEmpty()
                && !tree.isProject(above)
                && tree.below(above).isEmpty()) {
            steps.warn("Nothing else is below %s, which undo may bring back with 1 share.", List.of(above));
            delete(above);
        }
    }

    /** Runs of paths that end in a leaf, so that no split into several commands parts a branch from its first leaf. */
    private static List<List<String>> chains(List<String> paths) {
        List<List<String>> chains = new ArrayList<>();
        for (String path : paths) {
            if (chains.isEmpty() || !chains.getLast().getLast().equals(ShareTree.above(path))) {
                chains.add(new ArrayList<>());
            }
            chains.getLast().add(path);
        }
        return chains;
    }

    /** The chain's items are its own nodes, and those above them. */
    private void add(Steps.Stage stage, String option, String operand, List<String> chain, Set<String> items) {
        List<String> touched = Stream.iterate(chain.getLast(), path -> !path.isEmpty(), ShareTree::above)
                .filter(items::contains)
                .toList();
        (touched.isEmpty() ? items : touched)
                .forEach(item -> steps.entry(stage, item, List.of("qconf", option), operand));
    }
}
