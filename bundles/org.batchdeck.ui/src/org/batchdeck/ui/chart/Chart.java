package org.batchdeck.ui.chart;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Exports;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Menus;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** The workbench's chart: a heading, a graphic with values on hover, a legend that toggles series, and export. */
public sealed class Chart permits TimeChart {
    private static final int COMPACT_LINES = 8;

    private final Desk desk;
    private final Zoom zoom;
    private final Set<String> hidden = new HashSet<>();
    private final Composite frame;
    private final Chip title;
    private final Chip note;
    private final ChartCanvas canvas;
    private final Legend legend;
    private @Nullable Graphic graphic;
    private Consumer<Pick> picked = pick -> {};

    /**
     * What was clicked, or chosen with Enter.
     *
     * @param spot the index of a stretch, a category or a cell
     * @param series null if the spot as a whole is meant
     */
    public record Pick(int spot, @Nullable String series) {}

    public Chart(Composite parent, Desk desk, Zoom zoom) {
        this(parent, desk, zoom, false);
    }

    /** @param compact for one of several above each other: it has narrow margins, and asks for a height of its own */
    public Chart(Composite parent, Desk desk, Zoom zoom, boolean compact) {
        this.desk = desk;
        this.zoom = zoom;
        Look look = desk.look();
        frame = Grids.grid(parent, 1, compact ? 4 : 8, compact ? 0 : 2);
        Composite bar = Grids.wide(Grids.grid(frame, 3, 0, 6));
        title = Grids.wide(Chip.text(bar, look, "").face(Face.STRONG));
        Chip reset = Chip.button(bar, look, "Reset zoom", zoom::reset).face(compact ? Face.SMALL : Face.PLAIN);
        reset.setVisible(zoom.chosen().isPresent());
        zoom.onChange(reset, () -> reset.setVisible(zoom.chosen().isPresent()));
        Chip.menu(bar, look, "Export", this::offerExports).face(compact ? Face.SMALL : Face.PLAIN);
        note = Grids.wide(
                Chip.text(frame, look, "").face(Face.SMALL).ink(Ink.MUTED).wrapping());
        Grids.show(note, false);
        canvas = new ChartCanvas(frame, desk, zoom, hidden, pick -> picked.accept(pick));
        GridDataFactory.fillDefaults()
                .grab(true, true)
                .hint(SWT.DEFAULT, compact ? COMPACT_LINES * Strokes.lineHeight(frame) : SWT.DEFAULT)
                .applyTo(canvas);
        legend = new Legend(frame, look, hidden, canvas::redraw);
        desk.on(Desk.Change.CLUSTER, frame, zoom::reset);
    }

    public Control control() {
        return frame;
    }

    public void focus() {
        canvas.setFocus();
    }

    /** @param heading says what is shown, with its unit */
    public void show(String heading, Graphic next) {
        graphic = next;
        if (!heading.equals(title.text())) {
            canvas.input().scrollToTop();
        }
        title.text(heading);
        canvas.show(next);
        legend.show(next.series());
    }

    /** A smaller line under the heading, on screen and in the picture; none if it is empty. */
    public void note(String text) {
        Grids.show(note.text(text), !text.isEmpty());
    }

    /** Shows that data is on its way. */
    public void clear() {
        graphic = null;
        canvas.show(null);
    }

    public void onPick(Consumer<Pick> listener) {
        picked = listener;
        canvas.setCursor(canvas.getDisplay().getSystemCursor(SWT.CURSOR_HAND));
    }

    private void offerExports(Menus menu) {
        Graphic shown = graphic;
        if (shown == null || shown.isEmpty()) {
            menu.disabled("Export", "nothing is shown");
        } else {
            menu.item("Picture as PNG…", () -> exportPicture(shown));
            menu.item("Values as CSV…", () -> Exports.table(frame, desk, "chart", shown.source(), TableFormat.CSV));
        }
    }

    private void exportPicture(Graphic shown) {
        Cluster cluster = desk.cluster();
        String origin = "On " + cluster.name() + (cluster.can(Capability.DEMO) ? " (simulated data)" : "")
                + "; times in " + desk.zone().getId();
        byte[] png = ChartPicture.of(
                desk,
                shown,
                hidden,
                zoom,
                canvas.input().first(),
                Stream.of(title.text(), note.text(), origin)
                        .filter(line -> !line.isEmpty())
                        .toList());
        Exports.save(frame, desk, "chart.png", out -> out.write(png));
    }
}
