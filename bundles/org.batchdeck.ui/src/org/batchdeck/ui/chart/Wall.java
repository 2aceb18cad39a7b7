package org.batchdeck.ui.chart;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Scroller;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** Several charts on one time axis, one above the other. */
public final class Wall {
    private final Desk desk;
    private final Zoom zoom;
    private final Scroller scroller;
    private final Composite tiles;
    private final List<TimeChart> charts = new ArrayList<>();
    private List<String> laidOut = List.of();

    /** @param plot null when there is none, and the note says why */
    public record Tile(
            String heading, String note, @Nullable Plot plot) {}

    public Wall(Composite parent, Desk desk, Zoom zoom) {
        this.desk = desk;
        this.zoom = zoom;
        scroller = new Scroller(parent, 2, 6);
        tiles = scroller.content();
    }

    public void focus() {
        charts.stream().findFirst().ifPresent(TimeChart::focus);
    }

    /** A refresh of the same charts keeps the scroll position and the hidden series. */
    public void show(List<Tile> all) {
        List<String> wanted = all.stream()
                .map(tile -> tile.plot == null ? tile.heading + tile.note : tile.heading)
                .toList();
        if (!wanted.equals(laidOut)) {
            laidOut = wanted;
            Grids.empty(tiles);
            charts.clear();
            all.forEach(this::add);
            ((ScrolledComposite) scroller.frame()).setOrigin(0, 0);
        }
        Iterator<TimeChart> next = charts.iterator();
        for (Tile tile : all) {
            if (tile.plot != null) {
                TimeChart chart = next.next();
                chart.show(tile.heading, tile.plot);
                chart.note(tile.note);
            }
        }
        scroller.fit();
    }

    private void add(Tile tile) {
        if (tile.plot == null) {
            Composite block = Grids.wide(Grids.grid(tiles, 1, 4, 2));
            Grids.wide(Chip.text(block, desk.look(), tile.heading).face(Face.STRONG));
            Grids.wide(desk.look().paragraph(block, Ink.MUTED, tile.note));
        } else {
            TimeChart chart = TimeChart.compact(tiles, desk, zoom);
            GridDataFactory.fillDefaults().grab(true, true).hint(1, SWT.DEFAULT).applyTo(chart.control());
            charts.add(chart);
        }
    }
}
