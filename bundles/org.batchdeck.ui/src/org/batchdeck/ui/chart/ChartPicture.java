package org.batchdeck.ui.chart;

import java.util.List;
import java.util.Set;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Exports;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;

/** A chart as a PNG that stands on its own: with its heading and legend, and none of the buttons. */
final class ChartPicture {
    private static final int MARGIN = 16;

    private ChartPicture() {}

    /** @param headings the title, and then smaller lines */
    static byte[] of(Desk desk, Graphic graphic, Set<String> hidden, Zoom zoom, int first, List<String> headings) {
        int line = Strokes.lineHeight(desk.window());
        Box whole = new Box(0, 0, 64 * line, 32 * line);
        Image image = new Image(desk.window().getDisplay(), whole.width(), whole.height());
        GC gc = new GC(image);
        ChartPainter painter = new ChartPainter(desk.look(), gc);
        painter.draw(new Mark.Block(whole, Hue.of(Ink.SURFACE)));
        int top = MARGIN;
        for (String heading : headings) {
            boolean title = top == MARGIN;
            gc.setFont(desk.look().font(title ? Face.STRONG : Face.SMALL));
            painter.draw(new Mark.Label(
                    heading,
                    new Box(MARGIN, top, whole.width() - 2 * MARGIN, line),
                    Mark.Side.LEFT,
                    title ? Ink.TEXT : Ink.MUTED));
            top += line + 2;
        }
        top += MARGIN;
        gc.setFont(desk.look().font(Face.SMALL));
        int legend = graphic.series().size() > 1 && !(graphic instanceof Pie) ? 15 * line : 0;
        Box area = new Box(MARGIN, top, whole.width() - 2 * MARGIN - legend, whole.height() - top - MARGIN);
        painter.draw(Layout.of(graphic, hidden, zoom, first, desk.zone(), painter.room(area))
                .marks());
        for (Series series : legend > 0 ? graphic.visible(hidden) : List.<Series>of()) {
            painter.swatch(series, series.hueAmong(graphic.series()), area.right() + MARGIN, top + line / 2);
            painter.draw(new Mark.Label(
                    series.name(),
                    new Box(area.right() + 2 * MARGIN, top, legend - 2 * MARGIN, line),
                    Mark.Side.LEFT,
                    Ink.TEXT));
            top += line + 4;
        }
        gc.dispose();

        return Exports.png(image);
    }
}
