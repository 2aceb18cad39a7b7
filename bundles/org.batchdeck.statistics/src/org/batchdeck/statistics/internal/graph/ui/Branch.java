package org.batchdeck.statistics.internal.graph.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** An item of the graph tree. Items that are equal keep their place in it across refreshes. */
sealed interface Branch {
    String label();

    List<? extends Branch> children();

    /** What selecting it shows. */
    Stream<Leaf> leaves();

    /** @param subject empty for the cluster */
    record Leaf(Scope scope, String subject, Graph graph) implements Branch {
        @Override
        public String label() {
            return graph.title();
        }

        @Override
        public List<Branch> children() {
            return List.of();
        }

        @Override
        public Stream<Leaf> leaves() {
            return Stream.of(this);
        }
    }

    /** The cluster, a queue or a host. */
    record Thing(Scope scope, String subject, boolean head) implements Branch {
        static final Thing CLUSTER = new Thing(Scope.CLUSTER, "", false);

        @Override
        public String label() {
            return scope == Scope.CLUSTER ? "Cluster" : Words.oneLine(subject) + (head ? " (head node)" : "");
        }

        @Override
        public List<Leaf> children() {
            return leaves().toList();
        }

        @Override
        public Stream<Leaf> leaves() {
            return Graph.in(scope).stream().map(graph -> new Leaf(scope, subject, graph));
        }
    }

    /** It compares what it holds, by their first graph. */
    record Folder(String label, List<? extends Branch> children) implements Branch {
        @Override
        public Stream<Leaf> leaves() {
            return children.stream()
                    .flatMap(child -> child instanceof Thing ? child.leaves().limit(1) : child.leaves());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Folder folder && folder.label.equals(label);
        }

        @Override
        public int hashCode() {
            return label.hashCode();
        }
    }

    /** The tree's top, with the queues and hosts whose names hold the text. */
    static List<Branch> roots(List<Thing> all, String text) {
        String wanted = text.strip().toLowerCase(Locale.ROOT);
        List<Thing> found = all.stream()
                .filter(thing -> thing.subject.toLowerCase(Locale.ROOT).contains(wanted))
                .toList();
        List<Branch> hosts = new ArrayList<>(found.stream().filter(Thing::head).toList());
        hosts.addAll(inRanges(found.stream()
                .filter(thing -> thing.scope == Scope.HOST && !thing.head)
                .toList()));
        return Stream.of(
                        Thing.CLUSTER,
                        new Folder(
                                "Queues",
                                found.stream()
                                        .filter(thing -> thing.scope == Scope.QUEUE)
                                        .toList()),
                        new Folder("Hosts", hosts))
                .filter(root -> !root.children().isEmpty())
                .map(Branch.class::cast)
                .toList();
    }

    /** However many hosts there are, opening a folder adds only a few dozen lines. */
    private static List<? extends Branch> inRanges(List<Thing> hosts) {
        int most = 36;
        int size = 1;
        while (hosts.size() > size * most) {
            size *= most;
        }
        if (size == 1) {
            return hosts;
        }
        List<Folder> ranges = new ArrayList<>();
        for (int from = 0; from < hosts.size(); from += size) {
            List<Thing> range = hosts.subList(from, Math.min(hosts.size(), from + size));
            ranges.add(new Folder(
                    range.getFirst().label() + " – " + range.getLast().label(), inRanges(range)));
        }
        return ranges;
    }
}
