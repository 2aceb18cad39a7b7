package org.batchdeck.resources.internal.map;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Palette;
import org.jspecify.annotations.Nullable;

/** Sorts the nodes into a few classes by one attribute. Nodes are numbered as the {@link Survey}'s rows. */
public final class Scale {
    /** As many as the palette's colours and their tints can tell apart. */
    public static final int MOST_SHADES = 16;

    private static final List<String> LOADS = List.of("under 5%", "5–25%", "25–50%", "50–75%", "75–110%", "over 110%");
    private static final double[] LOAD_EDGES = {0.05, 0.25, 0.5, 0.75, 1.1};

    /** The palette's series, with those that also stand for states last. */
    private static final List<Integer> COLOURS = List.of(3, 6, 4, 7, 2, 1, 0, 5);

    private final Attribute attribute;
    private final List<Shade> shades;
    private final int[] classes;

    /** @param cores null when a node's are unknown */
    public record Tally(Shade shade, BitSet nodes, @Nullable Long cores) {}

    /** @param order of all classes that there could be; those with no node are left out */
    private Scale(Attribute attribute, List<Shade> order, List<String> labels) {
        this.attribute = attribute;
        Set<String> used = new HashSet<>(labels);
        shades = Stream.concat(order.stream(), Stream.of(Shade.unknown()))
                .filter(shade -> used.remove(shade.label()))
                .toList();
        Map<String, Integer> numbers = new HashMap<>();
        shades.forEach(shade -> numbers.put(shade.label(), numbers.size()));
        classes = labels.stream()
                .mapToInt(label -> Objects.requireNonNull(numbers.get(label)))
                .toArray();
    }

    /** @param most the rarest words beyond so many become one class */
    public static Scale of(Attribute attribute, ZoneId zone, int most) {
        Unit unit = attribute.column().unit();
        if (attribute.isLoad()) {
            return ofLoad(attribute);
        }
        if (unit.isNumeric() || unit == Unit.TIME) {
            return ofAmounts(attribute, new Bins(attribute.values(), unit, zone));
        }
        List<String> words = labels(attribute, value -> {
            String word = unit.format(value, zone);
            return word.isBlank() ? "none" : word;
        });
        return attribute.column().id().equals(Survey.STATE)
                ? new Scale(
                        attribute, Stream.of(NodeState.values()).map(Shade::of).toList(), words)
                : ofWords(attribute, words, most);
    }

    public Attribute attribute() {
        return attribute;
    }

    public List<Shade> shades() {
        return shades;
    }

    /** An index of {@link #shades}. */
    public int classOf(int node) {
        return classes[node];
    }

    /** One for each of the shades. */
    public List<Tally> tallies(Survey survey) {
        List<BitSet> members = shades.stream().map(shade -> new BitSet()).toList();
        for (int node = 0; node < classes.length; node++) {
            members.get(classes[node]).set(node);
        }
        return IntStream.range(0, shades.size())
                .mapToObj(at -> new Tally(shades.get(at), members.get(at), survey.cores(members.get(at))))
                .toList();
    }

    /** The classes are fixed, so that a colour means the same on every cluster and day. */
    private static Scale ofLoad(Attribute attribute) {
        List<Shade> order = new ArrayList<>(ramp(LOADS.subList(0, LOAD_EDGES.length), Tone.ACTIVE));
        order.add(Shade.of(LOADS.getLast(), Tone.BAD, 0.6, Shade.Texture.STRIPES));
        return new Scale(
                attribute,
                order,
                labels(
                        attribute,
                        value -> LOADS.get((int) DoubleStream.of(LOAD_EDGES)
                                .filter(edge -> ((Number) value).doubleValue() >= edge)
                                .count())));
    }

    private static Scale ofAmounts(Attribute attribute, Bins bins) {
        return new Scale(attribute, ramp(bins.labels(), Tone.WAITING), labels(attribute, bins::labelOf));
    }

    private static List<Shade> ramp(List<String> labels, Tone tone) {
        return IntStream.range(0, labels.size())
                .mapToObj(at -> Shade.of(
                        labels.get(at),
                        tone,
                        labels.size() == 1 ? 1 : 0.24 + 0.76 * at / (labels.size() - 1),
                        Shade.Texture.PLAIN))
                .toList();
    }

    private static Scale ofWords(Attribute attribute, List<String> words, int most) {
        Map<String, Long> counts = words.stream()
                .filter(word -> !word.equals(Shade.UNKNOWN))
                .collect(Collectors.groupingBy(word -> word, Collectors.counting()));
        List<String> kept = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry::getKey, NaturalOrder::compare))
                .limit(most)
                .map(Map.Entry::getKey)
                .sorted(NaturalOrder::compare)
                .toList();
        int colours = COLOURS.size();
        List<Shade> order = new ArrayList<>();
        for (String word : kept) {
            int at = order.size();

            order.add(new Shade(
                    word,
                    palette -> palette.series().get(COLOURS.get(at % colours)),
                    at / colours % 2 == 0 ? 1 : 0.45,
                    Shade.Texture.PLAIN));
        }
        order.add(Shade.of(Palette.OTHERS, Tone.NEUTRAL, 0.7, Shade.Texture.PLAIN));
        Set<String> named = new HashSet<>(kept);
        return new Scale(
                attribute,
                order,
                words.stream()
                        .map(word -> named.contains(word) || word.equals(Shade.UNKNOWN) ? word : Palette.OTHERS)
                        .toList());
    }

    private static List<String> labels(Attribute attribute, Function<Object, String> label) {
        return attribute.values().stream()
                .map(value -> value == null || (value instanceof Double number && !Double.isFinite(number))
                        ? Shade.UNKNOWN
                        : label.apply(value))
                .toList();
    }
}
