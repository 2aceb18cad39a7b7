package org.batchdeck.ui.calendar;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Menus;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The sheet of a calendar, with its mouse and keys. */
final class CalendarCanvas extends Canvas {

    private final Desk desk;
    private final Consumer<Optional<String>> chosen;
    private CalendarLayout layout;
    private final Map<String, Hue> groups = new HashMap<>();
    private Instant now = Instant.now();
    private @Nullable String selected;

    /**
     * @param key says what colour and height stand for
     * @param chosen hears the key of what the user selects
     * @param turn asks for so many pages on
     */
    CalendarCanvas(
            Composite parent,
            Desk desk,
            CalendarPage page,
            String key,
            Consumer<Optional<String>> chosen,
            IntConsumer turn) {
        super(parent, SWT.DOUBLE_BUFFERED);
        this.desk = desk;
        this.chosen = chosen;
        layout = new CalendarLayout(page, desk.zone(), List.of());
        addListener(SWT.Paint, event -> painter().paint(event.gc, now, selected, key));
        addListener(SWT.Resize, event -> redraw());
        addListener(SWT.MouseMove, event -> hover(painter().at(event.x, event.y)));
        addListener(SWT.MouseDown, event -> {
            setFocus();
            select(painter().at(event.x, event.y));
        });
        addListener(SWT.MouseDoubleClick, event -> open());
        addListener(
                SWT.Traverse,
                event -> event.doit = event.detail == SWT.TRAVERSE_TAB_NEXT
                        || event.detail == SWT.TRAVERSE_TAB_PREVIOUS
                        || event.detail == SWT.TRAVERSE_MNEMONIC);
        addListener(SWT.KeyDown, event -> {
            switch (event.keyCode) {
                case SWT.ARROW_LEFT, SWT.ARROW_UP -> step(-1);
                case SWT.ARROW_RIGHT, SWT.ARROW_DOWN -> step(1);
                case SWT.CR -> open();
                case SWT.PAGE_UP -> turn.accept(-1);
                case SWT.PAGE_DOWN -> turn.accept(1);
                default -> {}
            }
        });
        // Later, because this event can come before the click that selects.
        addListener(SWT.MenuDetect, event -> desk.later(this, () -> offer(new Point(event.x, event.y))));
    }

    /**
     * Colours are given out over all the appointments, so that they stay as the pages turn.
     *
     * @param fixed the colours of groups that always have the same
     */
    void show(CalendarPage page, List<Appointment> appointments, Map<String, Hue> fixed, Instant present) {
        layout = new CalendarLayout(page, desk.zone(), appointments);
        groups.clear();
        appointments.stream()
                .map(Appointment::group)
                .filter(group -> !group.isEmpty())
                .distinct()
                .limit(desk.look().palette().series().size())
                .sorted(NaturalOrder::compare)
                .forEachOrdered(group -> groups.put(group, Hue.of(groups.size())));
        groups.putAll(fixed);
        now = present;
        if (layout.shown().stream().noneMatch(one -> one.key().equals(selected))) {
            selected = null;
        }
        redraw();
    }

    Optional<String> selected() {
        return Optional.ofNullable(selected);
    }

    int count() {
        return layout.shown().size();
    }

    private void select(Optional<Appointment> appointment) {
        selected = appointment.map(Appointment::key).orElse(null);
        redraw();
        chosen.accept(selected());
    }

    private void open() {
        if (selected != null) {
            desk.openSelection(this);
        }
    }

    private void step(int by) {
        List<String> keys = layout.shown().stream().map(Appointment::key).toList();
        if (!keys.isEmpty()) {
            select(Optional.of(layout.shown()
                    .get(Math.clamp(selected().map(keys::indexOf).orElse(-1) + (long) by, 0, keys.size() - 1))));
        }
    }

    private void hover(Optional<Appointment> appointment) {
        String text = appointment
                .map(one -> Stream.concat(Stream.of(one.title()), one.details().stream())
                        .map(Words::oneLine)
                        .collect(Collectors.joining("\n")))
                .map(Look::literal)
                .orElse(null);
        if (!Objects.equals(text, getToolTipText())) {
            setToolTipText(text);
        }
    }

    private void offer(Point at) {
        Menus.show(this, at, menu -> desk.offers().forEach(offer -> offer.addTo(menu, getShell())));
    }

    private CalendarPainter painter() {
        return new CalendarPainter(desk.look(), layout, groups, getClientArea(), Strokes.lineHeight(this));
    }
}
