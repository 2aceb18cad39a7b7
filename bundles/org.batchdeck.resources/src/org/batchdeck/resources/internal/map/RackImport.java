package org.batchdeck.resources.internal.map;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.SheetFile;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.node.NodeNote;

/** What a file of racks and slots would change, and which of its rows cannot be used. */
public final class RackImport {
    private static final String KIND = "node";
    private static final Pattern NUMBER = Pattern.compile("(?i)u? ?(\\d{1,9})(?:[.,]0{1,2})? ?u?");

    private final Notes notes;
    private final Set<String> nodes;
    private final Map<String, List<String>> byShortName;
    private final Map<String, Claim> claims = new LinkedHashMap<>();
    private final List<String> rejects = new ArrayList<>();

    private record Claim(long line, Map<String, String> values) {}

    record Move(String node, Racks.Place from, Racks.Place to) {}

    RackImport(List<SheetFile.Row> rows, Collection<String> nodes, Notes notes) {
        this.notes = notes;
        this.nodes = Set.copyOf(nodes);
        byShortName = nodes.stream().collect(Collectors.groupingBy(RackImport::shortName));
        for (SheetFile.Row row : rows) {
            try {
                take(row);
            } catch (Fault fault) {
                rejects.add("Line " + row.line() + ": " + fault.sentence());
            }
        }
    }

    /** It may wait for the scheduler. */
    public static RackImport read(Path file, Cluster cluster, Documents documents) {
        return new RackImport(
                RackFile.read(file),
                cluster.snapshot(Set.of(Part.NODES)).get(Part.NODES).stream()
                        .map(Node::name)
                        .toList(),
                Notes.document(documents, cluster, KIND).read());
    }

    /** A sentence for each, with its line. */
    public List<String> rejects() {
        return rejects;
    }

    public Table differences() {
        return Table.of(
                List.<Field<Move>>of(
                        Field.of("name", "Node", Unit.TEXT, Move::node),
                        Field.of("rack", "Rack", Unit.TEXT, move -> move.to().rack()),
                        Field.of("slot", "Slot", Unit.COUNT, move -> move.to().slot()),
                        Field.of("size", "Size", Unit.COUNT, move -> move.to().size()),
                        Field.of(
                                "rack-before",
                                "Rack before",
                                Unit.TEXT,
                                move -> move.from().rack()),
                        Field.of(
                                "slot-before",
                                "Slot before",
                                Unit.COUNT,
                                move -> move.from().slot()),
                        Field.of(
                                "size-before",
                                "Size before",
                                Unit.COUNT,
                                move -> move.from().size())),
                moves());
    }

    /** How much changes, and which nodes would share a slot. */
    public List<String> summary() {
        List<Move> moves = moves();
        List<String> lines = new ArrayList<>(List.of("It moves " + Words.count(moves.size(), "node")
                + (claims.size() == moves.size()
                        ? "."
                        : ", and leaves " + Words.count(claims.size() - (long) moves.size(), "node") + " in place.")));
        List<String> all = nodes.stream().sorted(NaturalOrder::compare).toList();
        Floor floor = new Floor(all.stream().map(this::after).toList(), Comparator.naturalOrder());
        List<String> crowded = IntStream.range(0, all.size())
                .filter(node -> floor.cellOf(node).lanes() > 1)
                .mapToObj(all::get)
                .toList();
        if (!moves.isEmpty() && !crowded.isEmpty()) {
            lines.add("These would share slots, and be drawn side by side: " + Words.some(crowded) + ".");
        }
        return lines;
    }

    /** A line for each node that moves. */
    public List<String> described() {
        return moves().stream()
                .map(move -> Words.oneLine(move.node() + ": " + words(move.from()) + " → " + words(move.to())))
                .toList();
    }

    /** Empty when no node moves. */
    public Optional<NoteAction> action(Documents documents, Cluster cluster) {
        Map<String, Map<String, String>> wanted = new LinkedHashMap<>();
        moves().forEach(move -> wanted.put(
                move.node(), Objects.requireNonNull(claims.get(move.node())).values()));
        return wanted.isEmpty() ? Optional.empty() : Optional.of(NoteAction.of(documents, cluster, KIND, wanted));
    }

    List<Move> moves() {
        return claims.keySet().stream()
                .map(node -> new Move(node, Racks.of(node, notes), after(node)))
                .filter(move -> !move.from().equals(move.to()))
                .toList();
    }

    private Racks.Place after(String node) {
        Map<String, String> values = new HashMap<>(notes.of(node));
        Optional.ofNullable(claims.get(node)).ifPresent(claim -> values.putAll(claim.values()));
        return Racks.of(node, new Notes(Map.of(node, values)));
    }

    /** A row counts whole or not at all: without one node of a list, the slots of the others would be in doubt. */
    private void take(SheetFile.Row row) {
        if (row.overflows()) {
            throw Fault.badInput("It has more cells than the heading; put a host list with commas in quotes.");
        }
        Map<String, String> values = new HashMap<>(row.cells());
        List<String> hosts = hosts(Objects.requireNonNullElse(values.remove(RackFile.NODE), ""));
        values.computeIfPresent(
                NodeNote.RACK.id(), (id, rack) -> NodeNote.RACK.normal(rack, Instant.EPOCH.atZone(ZoneOffset.UTC)));
        values.computeIfPresent(
                NodeNote.SIZE.id(), (id, size) -> size.isEmpty() ? "" : Integer.toString(number(id, size, 1)));
        String first = values.getOrDefault(NodeNote.SLOT.id(), "");
        int slot = first.isEmpty() ? 0 : number("slot", first, 0);
        Map<String, Claim> made = new LinkedHashMap<>();
        for (String host : hosts) {
            Map<String, String> own = new HashMap<>(values);
            if (!first.isEmpty()) {
                own.put(NodeNote.SLOT.id(), slotNote(host, slot));
                slot += Racks.of(host, values.containsKey(NodeNote.SIZE.id()) ? new Notes(Map.of(host, values)) : notes)
                        .size();
            }
            Claim earlier = claims.get(host);
            if (earlier != null && !earlier.values().equals(own)) {
                throw Fault.badInput("Line " + earlier.line() + " has put " + host + " elsewhere already.");
            }
            made.put(host, new Claim(row.line(), own));
        }
        made.forEach(claims::putIfAbsent);
    }

    /** Only a name can give slot 0, so a list that the map has exported can be read again. */
    private static String slotNote(String host, int slot) {
        if (slot > Floor.MOST_SLOTS
                || (slot == 0 && Racks.of(host, new Notes(Map.of())).slot() != 0)) {
            throw Fault.badInput(
                    host + " would be in slot " + slot + ", but slots run from 1 to " + Floor.MOST_SLOTS + ".");
        }
        return slot == 0 ? "" : Integer.toString(slot);
    }

    private List<String> hosts(String list) {
        List<String> named = HostList.expand(list.replaceAll("[\\s,]+", ",")).stream()
                .map(this::known)
                .distinct()
                .toList();
        List<String> unknown =
                named.stream().filter(name -> !nodes.contains(name)).toList();
        if (named.isEmpty() || !unknown.isEmpty()) {
            throw Fault.badInput(
                    named.isEmpty() ? "It names no node." : "There is no node " + Words.some(unknown) + ".");
        }
        return named;
    }

    /** An inventory often differs from the scheduler in letter case or domain. */
    private String known(String name) {
        List<String> alike = byShortName.getOrDefault(shortName(name), List.of());
        return !nodes.contains(name)
                        && alike.size() == 1
                        && (alike.getFirst().equalsIgnoreCase(name)
                                || !name.contains(".")
                                || !alike.getFirst().contains("."))
                ? alike.getFirst()
                : name;
    }

    private static String shortName(String name) {
        return name.split("\\.", 2)[0].toLowerCase(Locale.ROOT);
    }

    private static int number(String what, String text, int least) {
        Matcher found = NUMBER.matcher(text);
        int number = found.matches() ? Integer.parseInt(found.group(1)) : -1;
        if (number < least || number > Floor.MOST_SLOTS) {
            throw Fault.badInput("The " + what + " " + Words.quote(text) + " is not a whole number from 1 to "
                    + Floor.MOST_SLOTS + ".");
        }
        return number;
    }

    private static String words(Racks.Place place) {
        return "rack " + place.rack() + ", slot " + place.slot() + (place.size() == 1 ? "" : ", size " + place.size());
    }
}
