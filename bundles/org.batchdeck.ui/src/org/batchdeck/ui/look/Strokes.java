package org.batchdeck.ui.look;

import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Tone;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.TextLayout;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;

/** The drawing that tables, charts and chips share. */
public final class Strokes {
    /** The width of a {@link #symbol} with the gap after it. */
    public static final int SYMBOL = 16;

    private static final int LONGEST_TEXT = 400;
    private static final int MOST_LINES = 5;

    private Strokes() {}

    public static int lineHeight(Control control) {
        return measure(control, control.getFont(), "Xg").y;
    }

    public static Point measure(Control control, Font font, String text) {
        GC gc = new GC(control);
        try {
            gc.setFont(font);
            return gc.stringExtent(bounded(text));
        } finally {
            gc.dispose();
        }
    }

    /**
     * Draws one line, centred in height, and cut with an ellipsis if it is too wide.
     *
     * @return where the text stands
     */
    public static Rectangle text(GC gc, String whole, Rectangle box, int alignment) {
        String text = bounded(whole);
        Point extent = gc.stringExtent(text);
        for (int kept = text.length(); extent.x > box.width && kept > 0; extent = gc.stringExtent(text)) {
            kept = Math.clamp((long) kept * Math.max(0, box.width) / extent.x, 0, kept - 1);
            text = whole.substring(0, kept > 0 && Character.isHighSurrogate(whole.charAt(kept - 1)) ? kept - 1 : kept)
                    + "…";
        }
        int spare = box.width - extent.x;
        int x = box.x + (alignment == SWT.RIGHT ? spare : alignment == SWT.CENTER ? spare / 2 : 0);
        int y = box.y + (box.height - extent.y) / 2;
        gc.drawString(text, x, y, true);
        return new Rectangle(x, y, extent.x, extent.y);
    }

    /** Breaks text into a few lines. The last holds all the rest, and so may need cutting. */
    static List<String> wrap(Display display, Font font, String whole, int width) {
        String text = bounded(whole);
        TextLayout layout = new TextLayout(display);
        try {
            layout.setFont(font);
            layout.setText(text);
            layout.setWidth(Math.max(1, width));
            int[] starts = layout.getLineOffsets();
            int count = Math.min(MOST_LINES, layout.getLineCount());
            return IntStream.range(0, count)
                    .mapToObj(line -> text.substring(starts[line], line == count - 1 ? text.length() : starts[line + 1])
                            .strip())
                    .toList();
        } finally {
            layout.dispose();
        }
    }

    public static void underline(GC gc, Rectangle text) {
        gc.drawLine(text.x, text.y + text.height - 1, text.x + text.width, text.y + text.height - 1);
    }

    /** A tone's mark, ten points wide. Each tone has its own shape, so colour is never the only sign. */
    public static void symbol(GC gc, Look look, Tone tone, int x, int middle) {
        gc.setAntialias(SWT.ON);
        gc.setBackground(look.color(tone));
        gc.setForeground(look.color(tone));
        switch (tone) {
            case ACTIVE -> gc.fillPolygon(new int[] {x + 1, middle - 5, x + 10, middle, x + 1, middle + 5});
            case GOOD -> gc.fillOval(x, middle - 5, 10, 10);
            case WARNING -> gc.fillPolygon(new int[] {x + 5, middle - 5, x + 11, middle + 5, x - 1, middle + 5});
            case BAD -> gc.fillRectangle(x + 1, middle - 4, 9, 9);
            case NEUTRAL -> gc.fillRectangle(x + 1, middle - 1, 9, 3);
            case WAITING -> {
                gc.setLineWidth(2);
                gc.drawOval(x + 1, middle - 4, 8, 8);
                gc.setLineWidth(0);
            }
        }
        gc.setAntialias(SWT.DEFAULT);
    }

    /** A small triangle that points {@code SWT.UP}, {@code SWT.DOWN} or {@code SWT.RIGHT}, in the foreground colour. */
    public static void arrow(GC gc, int direction, int x, int middle) {
        int tip = direction == SWT.UP ? -2 : 2;
        gc.setAntialias(SWT.ON);
        gc.setBackground(gc.getForeground());
        gc.fillPolygon(
                direction == SWT.RIGHT
                        ? new int[] {x + 2, middle - 4, x + 7, middle, x + 2, middle + 4}
                        : new int[] {x, middle - tip, x + 8, middle - tip, x + 4, middle + tip * 3 / 2});
        gc.setAntialias(SWT.DEFAULT);
    }

    private static String bounded(String text) {
        return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) : text;
    }
}
