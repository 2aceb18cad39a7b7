package org.batchdeck.resources.internal.map;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.resources.internal.node.NodeNote;
import org.jspecify.annotations.Nullable;

/**
 * Where nodes stand. A place follows from the node's own name and notes alone, so no node moves when another comes or
 * goes. Several may have the same place; the map draws those side by side.
 */
public final class Racks {
    /** How many nodes that are only numbered through make a rack. */
    private static final int PER_RACK = 40;

    private static final Pattern CRAY = Pattern.compile("(x\\d+c\\d)s(\\d)b([01])n([01])");
    private static final Pattern RACK_AND_SLOT = Pattern.compile("(.*\\d)\\D+(\\d{1,2})\\D*");
    private static final Pattern SERIAL = Pattern.compile("(|.*\\D)(\\d{1,9})\\D*");

    private Racks() {}

    /**
     * @param slot the lowest that it takes: from 1 at the bottom, or 0 where its name says so
     * @param size how many slots it takes
     */
    public record Place(String rack, int slot, int size) {}

    /** Each of rack, slot and size is as noted, or else follows from the name. */
    public static Place of(String node, Notes notes) {
        Map<String, String> noted = notes.of(node);
        Place named = byName(node);
        String rack = noted.getOrDefault(NodeNote.RACK.id(), "").strip();
        return new Place(
                rack.isEmpty() ? named.rack() : rack,
                count(noted.get(NodeNote.SLOT.id()), named.slot()),
                count(noted.get(NodeNote.SIZE.id()), 1));
    }

    private static Place byName(String node) {
        String host = node.matches("[\\d.]+") ? node : node.split("\\.", 2)[0];
        Matcher cray = CRAY.matcher(host);
        if (cray.matches()) {
            return new Place(cray.group(1), 4 * number(cray, 2) + 2 * number(cray, 3) + number(cray, 4) + 1, 1);
        }
        Matcher both = RACK_AND_SLOT.matcher(host);
        if (both.matches()) {
            return new Place(both.group(1), number(both, 2), 1);
        }
        Matcher serial = SERIAL.matcher(host);
        if (serial.matches()) {
            int below = Math.max(0, number(serial, 2) - 1) / PER_RACK * PER_RACK;
            return new Place(serial.group(1) + (below + 1) + "-" + (below + PER_RACK), number(serial, 2) - below, 1);
        }
        return new Place(host.isEmpty() ? node : host, 1, 1);
    }

    private static int number(Matcher found, int group) {
        return Integer.parseInt(found.group(group));
    }

    /** The document may have been edited by hand. */
    private static int count(@Nullable String noted, int fallback) {
        return noted != null && noted.matches("[1-9]\\d{0,8}") ? Integer.parseInt(noted) : fallback;
    }
}
