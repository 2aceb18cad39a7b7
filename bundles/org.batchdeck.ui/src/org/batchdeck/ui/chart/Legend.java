package org.batchdeck.ui.chart;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/** Names a chart's series. Pressing a name hides or shows its series. */
final class Legend {
    private final Composite frame;
    private final Look look;
    private final Set<String> hidden;
    private final Runnable toggled;
    private List<Series> listed = List.of();

    Legend(Composite parent, Look look, Set<String> hidden, Runnable toggled) {
        this.look = look;
        this.hidden = hidden;
        this.toggled = toggled;
        frame = Grids.wide(new Composite(parent, SWT.NONE));
        RowLayoutFactory.fillDefaults().spacing(6).extendedMargins(8, 0, 0, 0).applyTo(frame);
        Grids.show(frame, false);
    }

    /** A series that stays also stays hidden. */
    void show(List<Series> series) {
        boolean same = names(series).equals(names(listed));
        listed = series;
        if (!same) {
            hidden.retainAll(series.size() > 1 ? names(series) : List.of());
            Grids.empty(frame);
            IntStream.range(0, series.size() > 1 ? series.size() : 0).forEach(this::add);
            Grids.show(frame, series.size() > 1);
            frame.getParent().layout(true, true);
        }
        frame.redraw(0, 0, frame.getSize().x, frame.getSize().y, true);
    }

    private void add(int index) {
        String name = listed.get(index).name();
        Composite entry = Grids.grid(frame, 2, 0, 4);
        ((GridLayout) entry.getLayout()).marginRight = 8;
        Canvas swatch = new Canvas(entry, SWT.NONE);
        GridDataFactory.swtDefaults().hint(11, 11).applyTo(swatch);
        swatch.addListener(SWT.Paint, event -> {
            Series series = listed.get(index);
            Hue hue = series.hueAmong(listed);
            new ChartPainter(look, event.gc).swatch(series, hidden.contains(name) ? hue.faded(0.15) : hue, 0, 5);
        });
        Chip label = Chip.text(entry, look, Words.oneLine(name))
                .face(Face.SMALL)
                .ink(hidden.contains(name) ? Ink.MUTED : Ink.TEXT);
        label.action(() -> {
            if (!hidden.remove(name)) {
                hidden.add(name);
            }
            label.ink(hidden.contains(name) ? Ink.MUTED : Ink.TEXT);
            swatch.redraw();
            toggled.run();
        });
    }

    private static List<String> names(List<Series> series) {
        return series.stream().map(Series::name).toList();
    }
}
