package org.batchdeck.ui.chart;

import java.io.ByteArrayOutputStream;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Display;

/** A chart as a PNG that stands on its own: with its heading and legend, and none of the buttons. */
final class ChartPicture {
    private static final int MARGIN = 16;

    private ChartPicture() {}

    /** @param onScreen the chart as it is shown, zoom and hidden series included */
    static byte[] of(Display display, ChartPainter onScreen, String heading, int line) {
        Look look = onScreen.look();
        Plot plot = onScreen.plot();
        Rectangle whole = new Rectangle(0, 0, 64 * line, 28 * line);
        Rectangle area = new Rectangle(4 * line, 3 * line, whole.width - 16 * line, whole.height - 5 * line);
        Image image = new Image(display, whole.width, whole.height);
        GC gc = new GC(image);
        gc.setBackground(look.color(Ink.SURFACE));
        gc.fillRectangle(whole);
        ChartPainter painter = new ChartPainter(look, onScreen.zone(), plot, onScreen.hidden(), onScreen.axes(), area);
        painter.axes(gc);
        painter.bars(gc);
        gc.setForeground(look.color(Ink.TEXT));
        Rectangle row = new Rectangle(area.x + area.width + 2 * MARGIN, area.y, 9 * line, line + 4);
        for (Plot.Series series : painter.visible().reversed()) {
            gc.setBackground(ChartPainter.colorOf(look, plot, series));
            gc.fillRectangle(row.x - MARGIN, row.y + row.height / 2 - 5, 10, 10);
            Strokes.text(gc, Words.oneLine(series.name()), row, SWT.LEFT);
            row.y += row.height;
        }
        gc.setFont(look.font(Face.STRONG));
        Strokes.text(gc, heading, new Rectangle(MARGIN, 0, whole.width - 2 * MARGIN, 2 * line + 4), SWT.LEFT);
        gc.dispose();

        ImageLoader picture = new ImageLoader();
        picture.data = new ImageData[] {image.getImageData()};
        image.dispose();
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        picture.save(png, SWT.IMAGE_PNG);
        return png.toByteArray();
    }
}
