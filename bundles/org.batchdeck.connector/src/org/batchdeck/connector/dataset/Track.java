package org.batchdeck.connector.dataset;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;

/** What occupies one thing over time, such as the jobs of a node. Those that share it lie above each other. */
public final class Track {
    private final Sheet sheet;
    private final List<Piece> pieces;

    /**
     * What the tracks of one table have in common.
     *
     * @param items the rows of that dataset which the tracks' items stand for
     * @param from nothing is known of the time before this, nor of that after {@code to}
     */
    public record Sheet(String dataset, Table items, Instant from, Instant to, Instant now) {}

    /**
     * @param row among the sheet's items
     * @param from epoch seconds, as is {@code to}, which is {@link Long#MAX_VALUE} when no end is set
     * @param backdrop whether it only sets the thing aside, so that other items are drawn over it
     */
    public record Item(int row, String label, long from, long to, Tone tone, boolean backdrop) {}

    /** An item, or a part of it, between two shares of the track's height. */
    public record Piece(Item item, float low, float high) {}

    /** @param pieces in the order of drawing */
    public Track(Sheet sheet, List<Piece> pieces) {
        this.sheet = sheet;
        this.pieces = pieces;
    }

    public Sheet sheet() {
        return sheet;
    }

    public List<Piece> pieces() {
        return pieces;
    }

    /** Each once, by their starts. */
    public List<Item> items() {
        return pieces.stream()
                .map(Piece::item)
                .distinct()
                .sorted(Comparator.comparingLong(Item::from))
                .toList();
    }

    /** For each item, its row's name and its time. */
    public List<String> words() {
        return items().stream()
                .map(item -> sheet.items().value(item.row(), 0) + " "
                        + new Stretch(
                                Instant.ofEpochSecond(item.from()),
                                item.to() == Long.MAX_VALUE ? null : Instant.ofEpochSecond(item.to()),
                                sheet.now()))
                .toList();
    }

    @Override
    public String toString() {
        return Words.count(items().size(), "item");
    }
}
