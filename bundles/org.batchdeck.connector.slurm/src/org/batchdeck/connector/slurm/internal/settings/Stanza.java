package org.batchdeck.connector.slurm.internal.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.HostList;

/**
 * The line of a partition, or of some nodes.
 *
 * @param defaults from the DEFAULT lines above it, by {@link ConfLine#known} keys
 */
record Stanza(SlurmConf.Place place, String kind, Map<String, String> defaults) {
    /** These have either one value for all of a line's nodes, or one for each. */
    private static final List<String> PER_NODE = List.of("NodeHostname", "NodeAddr", "BcastAddr", "Port");

    String name() {
        return text(kind).orElse("");
    }

    Optional<String> text(String key) {
        return place.line().value(key).or(() -> inherited(key));
    }

    /** @param otherwise what holds when neither the line nor a DEFAULT line says anything */
    String value(Key key, String otherwise) {
        return text(key.word()).map(key::read).orElse(otherwise);
    }

    /**
     * Leaves the key out where that gives the value.
     *
     * @return whether anything had to change
     */
    boolean set(Key key, String value, String otherwise) {
        if (key.same(value, value(key, otherwise))) {
            return false;
        }
        boolean implied = key.same(value, inherited(key.word()).map(key::read).orElse(otherwise));
        place.edit(line -> implied ? line.without(key.word()) : line.with(key.word(), key.write(value)));
        return true;
    }

    void remove() {
        place.edit(ConfLine::comments);
    }

    /** The line of just these nodes. If it has others too, they keep it, and these get a copy below. */
    Stanza apart(Set<String> wanted) {
        List<String> nodes = HostList.expand(name());
        if (wanted.containsAll(nodes)) {
            return this;
        }
        ConfLine own = part(place.line().bare(), nodes, wanted::contains);
        place.edit(line -> part(line, nodes, node -> !wanted.contains(node)));
        return new Stanza(place.followedBy(own), kind, defaults);
    }

    Optional<String> inherited(String key) {
        return Optional.ofNullable(defaults.get(ConfLine.known(key)));
    }

    private ConfLine part(ConfLine whole, List<String> nodes, Predicate<String> kept) {
        List<Integer> indexes = IntStream.range(0, nodes.size())
                .filter(index -> kept.test(nodes.get(index)))
                .boxed()
                .toList();
        ConfLine line =
                whole.with(kind, inOrder(indexes.stream().map(nodes::get).toList()));
        for (String key : PER_NODE) {
            String text = text(key).orElse("");
            boolean ports = key.equals("Port");
            List<String> each =
                    HostList.expand(ports && !text.isEmpty() ? "p[" + text.replaceAll("[\\[\\]]", "") + "]" : text);
            if (each.size() > 1) {
                if (each.size() < nodes.size()) {
                    throw Fault.failed("The line of " + name() + " has fewer values of " + key + " than nodes.");
                }
                String some = inOrder(indexes.stream().map(each::get).toList());
                line = line.with(
                        key, !ports ? some : some.replaceAll("[p\\[\\]]", "").replaceFirst(".*[,-].*", "[$0]"));
            }
        }
        return line;
    }

    private static String inOrder(List<String> names) {
        String compressed = HostList.compress(names);
        return HostList.expand(compressed).equals(names) ? compressed : String.join(",", names);
    }
}
