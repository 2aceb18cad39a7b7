package org.batchdeck.connector.overview;

import java.time.ZoneOffset;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Quantity;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.jspecify.annotations.Nullable;

/**
 * One value on the Overview.
 *
 * @param section the card that it stands in
 * @param subject what it is about, in a section that has the same figures for several things, such as queues
 * @param link the rows behind it
 * @param tone how it should strike the reader when it is not zero
 * @param headline its name in the strip above the cards, if it stands there too
 */
public record Figure(
        String section,
        @Nullable String subject,
        String label,
        Quantity quantity,
        @Nullable Link link,
        Tone tone,
        @Nullable String headline) {

    public static Figure of(String section, String label, Unit unit, @Nullable Object value) {
        return new Figure(section, null, label, new Quantity(unit, value), null, Tone.NEUTRAL, null);
    }

    /**
     * Counts the rows that a link opens, so the two cannot disagree.
     *
     * @param rows all rows of the link's dataset; null when they are unknown
     */
    public static Figure counting(String section, String label, @Nullable Table rows, Link link) {
        Integer count = rows == null
                ? null
                : Filter.apply(link.filter(), rows, ZoneOffset.UTC).size();
        return of(section, label, Unit.COUNT, count).opening(link);
    }

    public Figure about(String thing) {
        return new Figure(section, thing, label, quantity, link, tone, headline);
    }

    public Figure opening(Link rows) {
        return new Figure(section, subject, label, quantity, rows, tone, headline);
    }

    public Figure toned(Tone newTone) {
        return new Figure(section, subject, label, quantity, link, newTone, headline);
    }

    public Figure headlined(String name) {
        return new Figure(section, subject, label, quantity, link, tone, name);
    }
}
