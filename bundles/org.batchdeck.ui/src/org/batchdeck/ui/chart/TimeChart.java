package org.batchdeck.ui.chart;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.text.Words;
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
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** The workbench's chart: stacked bars over time, with a legend that toggles series, zoom, and export. */
public final class TimeChart {
    private final Desk desk;
    private final Set<String> hidden = new HashSet<>();
    private final Composite frame;
    private final Chip title;
    private final ChartCanvas canvas;
    private final Composite legend;
    private @Nullable Plot plot;

    public TimeChart(Composite parent, Desk desk, Zoom zoom) {
        this.desk = desk;
        Look look = desk.look();
        frame = Grids.grid(parent, 1, 8, 2);
        Composite bar = Grids.wide(Grids.grid(frame, 3, 0, 6));
        title = Grids.wide(Chip.text(bar, look, "").face(Face.STRONG));
        Chip reset = Chip.button(bar, look, "Reset zoom", zoom::reset);
        reset.setVisible(false);
        zoom.onChange(reset, () -> reset.setVisible(zoom.isSet()));
        Chip.menu(bar, look, "Export", this::offerExports);
        canvas = Grids.filling(new ChartCanvas(frame, desk, zoom, hidden));
        legend = Grids.wide(new Composite(frame, SWT.NONE));
        RowLayoutFactory.fillDefaults().spacing(12).extendedMargins(8, 0, 0, 0).applyTo(legend);
        desk.on(Desk.Change.CLUSTER, frame, zoom::reset);
    }

    public Control control() {
        return frame;
    }

    /** @param heading says what is shown, with its unit */
    public void show(String heading, Plot next) {
        boolean sameSeries = plot != null && names(plot).equals(names(next));
        plot = next;
        title.text(heading);
        canvas.show(next);
        if (!sameSeries) {
            hidden.clear();
            Grids.empty(legend);
            next.series().forEach(series -> addToLegend(next, series));
            Grids.show(legend, next.series().size() > 1);
            frame.layout(true, true);
        }
    }

    /** Shows that data is on its way. */
    public void clear() {
        plot = null;
        canvas.show(null);
    }

    private void addToLegend(Plot shown, Plot.Series series) {
        Composite entry = Grids.grid(legend, 2, 0, 4);
        Canvas swatch = new Canvas(entry, SWT.NONE);
        GridDataFactory.swtDefaults().hint(11, 11).applyTo(swatch);
        swatch.addListener(SWT.Paint, event -> {
            event.gc.setBackground(ChartPainter.colorOf(desk.look(), shown, series));
            event.gc.fillRectangle(
                    0, hidden.contains(series.name()) ? 4 : 0, 11, hidden.contains(series.name()) ? 3 : 11);
        });
        Chip name = Chip.text(entry, desk.look(), Words.oneLine(series.name()))
                .face(Face.SMALL)
                .ink(Ink.TEXT);
        name.action(() -> {
            if (!hidden.remove(series.name())) {
                hidden.add(series.name());
            }
            name.ink(hidden.contains(series.name()) ? Ink.MUTED : Ink.TEXT);
            swatch.redraw();
            canvas.redraw();
        });
    }

    private void offerExports(Menus menu) {
        Plot shown = plot;
        if (shown != null) {
            canvas.painter().ifPresent(painter -> menu.item("Picture as PNG…", () -> exportPicture(painter)));
            menu.item("Values as CSV…", () -> Exports.table(frame, desk, "chart", shown.source(), TableFormat.CSV));
        }
    }

    private void exportPicture(ChartPainter painter) {
        Cluster cluster = desk.cluster();
        String heading =
                title.text() + ", on " + cluster.name() + (cluster.can(Capability.DEMO) ? " (simulated data)" : "")
                        + "; times in " + desk.zone().getId();
        byte[] png = ChartPicture.of(frame.getDisplay(), painter, heading, Strokes.lineHeight(frame));
        Exports.save(frame, desk, "chart.png", out -> out.write(png));
    }

    private static List<String> names(Plot plot) {
        return plot.series().stream().map(Plot.Series::name).toList();
    }
}
