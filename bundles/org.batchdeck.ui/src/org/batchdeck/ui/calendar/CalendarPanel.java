package org.batchdeck.ui.calendar;

import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** A calendar with its bar: an hour, a day, a week or a month at a time. It remembers which. */
public final class CalendarPanel {

    /** Hears what the user does. */
    public interface Listener {
        /** The page has been turned, perhaps past the appointments given so far. */
        void turned(CalendarPage page);

        /** @param key of an appointment; empty when none is selected */
        void selected(Optional<String> key);
    }

    private final Desk desk;
    private final Listener listener;
    private final Choice scale;
    private final Chip title;
    private final CalendarCanvas canvas;
    private List<Appointment> appointments = List.of();
    private Instant now = Instant.now();
    private @Nullable LocalDateTime day;
    private Map<String, Hue> colours = Map.of();

    /**
     * @param view the name that its set-up is remembered under
     * @param key says what colour and height stand for
     */
    public CalendarPanel(Composite parent, Desk desk, String view, String key, Listener listener) {
        this.desk = desk;
        this.listener = listener;
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Grids.grid(frame, 5, 6, 6));
        title = Grids.wide(Chip.text(bar, desk.look(), "").face(Face.TITLE));
        Chip.button(bar, desk.look(), "‹ Earlier", () -> turn(-1));
        Chip.button(bar, desk.look(), "Today", () -> open(null));
        Chip.button(bar, desk.look(), "Later ›", () -> turn(1));
        List<String> scales = Stream.of(CalendarPage.Scale.values())
                .map(one -> Words.id(one.name()))
                .toList();
        scale = new Choice(bar, desk, "calendar." + view, "By ", scales, () -> open(day));
        canvas = Grids.filling(new CalendarCanvas(frame, desk, page(), key, listener::selected, this::turn));
        canvas.setData("id", "calendar");
    }

    /** Until it is turned, the page is that of the present. */
    public CalendarPage page() {
        LocalDateTime at = day != null ? day : LocalDateTime.ofInstant(now, desk.zone());
        return new CalendarPage(
                Words.choose("scale", scale.value(), CalendarPage.Scale.class), at.toLocalDate(), at.getHour());
    }

    /** Fixes the colours of these groups. */
    public void colour(Map<String, Hue> groups) {
        colours = groups;
    }

    /** @param present that of the data, which is not ours when they are stale or saved */
    public void show(List<Appointment> all, Instant present) {
        appointments = all;
        now = present;
        canvas.show(page(), all, colours, present);
        title.text(page().title() + (canvas.count() == 0 ? ": nothing" : ""));
    }

    public Optional<String> selected() {
        return canvas.selected();
    }

    public void focus() {
        canvas.setFocus();
    }

    private void turn(int pages) {
        CalendarPage next = page().turned(pages);
        open(next.day().atTime(next.hour(), 0));
    }

    private void open(@Nullable LocalDateTime wanted) {
        day = wanted;
        show(appointments, now);
        listener.selected(selected());
        listener.turned(page());
    }
}
