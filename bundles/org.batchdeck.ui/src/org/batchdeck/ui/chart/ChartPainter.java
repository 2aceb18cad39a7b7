package org.batchdeck.ui.chart;

import java.util.List;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Path;
import org.eclipse.swt.graphics.Rectangle;

/** Draws marks. */
record ChartPainter(Look look, GC gc) {
    ChartPainter {
        gc.setFont(look.font(Face.SMALL));
    }

    Room room(Box box) {
        return new Room(box, gc.getFontMetrics().getHeight(), text -> gc.stringExtent(text).x);
    }

    void draw(List<Mark> marks) {
        marks.forEach(this::draw);
    }

    void draw(Mark mark) {
        switch (mark) {
            case Mark.Block(Box box, Hue hue) -> {
                use(hue);
                gc.fillRectangle(rectangle(box));
            }
            case Mark.Area(int[] points, Hue hue) -> {
                use(hue);
                gc.setAntialias(SWT.ON);
                gc.fillPolygon(points);
            }
            case Mark.Wedge(Box box, double from, double to, Hue hue) -> {
                Path path = new Path(gc.getDevice());
                path.addArc(box.x(), box.y(), box.width(), box.height(), (float) (90 - 360 * to), (float)
                        (360 * (to - from)));
                path.lineTo(box.x() + box.width() / 2f, box.y() + box.height() / 2f);
                use(hue);
                gc.setAntialias(SWT.ON);
                gc.fillPath(path);
                path.dispose();
            }
            case Mark.Line(int[] points, Hue hue, boolean dashed) -> {
                use(hue);
                line(points, dashed);
            }
            case Mark.Label(String text, Box box, Mark.Side side, Ink ink) -> {
                use(Hue.of(ink));
                Strokes.text(
                        gc,
                        Words.oneLine(text),
                        rectangle(box),
                        switch (side) {
                            case LEFT -> SWT.LEFT;
                            case MIDDLE -> SWT.CENTER;
                            case RIGHT -> SWT.RIGHT;
                        });
            }
            case Mark.Clipped(Box box, List<Mark> marks) -> {
                Rectangle before = gc.getClipping();
                gc.setClipping(before.intersection(rectangle(box)));
                draw(marks);
                gc.setClipping(before);
            }
        }
    }

    /** A series' sign in a legend, eleven points wide. */
    void swatch(Series series, Hue hue, int x, int middle) {
        if (series.dashed()) {
            draw(new Mark.Block(new Box(x, middle - 1, 4, 3), hue));
            draw(new Mark.Block(new Box(x + 7, middle - 1, 4, 3), hue));
        } else {
            draw(new Mark.Block(new Box(x, middle - 5, 11, 11), hue));
        }
    }

    /** Lists a spot's values beside it, in as many columns as the room's height makes necessary. */
    void reading(Layout.Reading reading, Box spot, Room room) {
        int line = room.line() + 1;
        List<Layout.Entry> entries = reading.entries();
        int rows = Math.clamp((room.box().height() - 12) / line - 1, 1, Math.max(1, entries.size()));
        int columns = Math.max(1, Math.ceilDiv(entries.size(), rows));
        int values = room.widest(entries.stream().map(Layout.Entry::value));
        int names = Math.min(14 * line, room.widest(entries.stream().map(Layout.Entry::name)));
        int column = Math.max(
                        Strokes.SYMBOL + names + 14 + values,
                        Math.min(24 * line, room.widthOf().applyAsInt(reading.heading())) / columns + 1)
                + 16;
        int width = columns * column;
        int height = line * (rows + 1) + 10;
        Box box = new Box(
                spot.right() + 8 + width <= room.box().right()
                        ? spot.right() + 8
                        : spot.x() - 8 - width >= 0
                                ? spot.x() - 8 - width
                                : Math.max(0, room.box().right() - width),
                Math.max(0, Math.min(spot.y(), room.box().bottom() - height)),
                width,
                height);
        draw(new Mark.Block(box, Hue.of(Ink.LINE)));
        draw(new Mark.Block(new Box(box.x() + 1, box.y() + 1, width - 2, height - 2), Hue.of(Ink.SURFACE)));
        draw(new Mark.Label(
                reading.heading(), new Box(box.x() + 8, box.y() + 5, width - 16, line), Mark.Side.LEFT, Ink.TEXT));
        for (int index = 0; index < entries.size(); index++) {
            Layout.Entry entry = entries.get(index);
            Box row = new Box(
                    box.x() + 8 + index / rows * column, box.y() + 5 + (1 + index % rows) * line, column - 16, line);
            if (entry.hue() != null) {
                draw(new Mark.Block(new Box(row.x(), row.y() + line / 2 - 4, 9, 9), entry.hue()));
            }
            draw(new Mark.Label(
                    entry.name(), new Box(row.x() + Strokes.SYMBOL, row.y(), names, line), Mark.Side.LEFT, Ink.TEXT));
            draw(new Mark.Label(entry.value(), row, Mark.Side.RIGHT, Ink.TEXT));
        }
    }

    private void line(int[] points, boolean dashed) {
        gc.setAntialias(SWT.ON);
        if (points.length == 2) {
            gc.fillOval(points[0] - 3, points[1] - 3, 6, 6);
        } else {
            gc.setLineWidth(2);
            gc.setLineJoin(SWT.JOIN_ROUND);
            gc.setLineDash(dashed ? new int[] {5, 4} : null);
            gc.drawPolyline(points);
        }
    }

    private void use(Hue hue) {
        double strength = 1;
        Hue plain = hue;
        while (plain instanceof Hue.Faded faded) {
            strength *= faded.strength();
            plain = faded.hue();
        }
        Color color = plain.in(look);
        gc.setAlpha((int) Math.round(255 * strength));
        gc.setBackground(color);
        gc.setForeground(color);
    }

    private static Rectangle rectangle(Box box) {
        return new Rectangle(box.x(), box.y(), box.width(), box.height());
    }
}
