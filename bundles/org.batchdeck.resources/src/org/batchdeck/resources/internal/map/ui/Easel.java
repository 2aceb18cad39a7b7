package org.batchdeck.resources.internal.map.ui;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.batchdeck.resources.internal.map.Area;
import org.batchdeck.resources.internal.map.CellPainter;
import org.batchdeck.resources.internal.map.Pixels;
import org.batchdeck.resources.internal.map.Shade;
import org.batchdeck.resources.internal.map.Theme;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageDataProvider;
import org.eclipse.swt.graphics.ImageGcDrawer;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.widgets.Control;

/** Turns what is drawn in {@link Pixels} into an image, in the theme's colours and font and at the display's density. */
final class Easel {
    /** The order of bytes that the toolkit can copy as it is. */
    private final PaletteData order = new PaletteData(0xFF00, 0xFF0000, 0xFF000000);

    private final Control owner;
    private final Look look;
    private final int line;
    private final Map<Integer, Map<Integer, Pixels.Glyph>> glyphs = new HashMap<>();
    private Pixels pixels = new Pixels(1, 1, 1);
    private byte[] bytes = new byte[4];

    Easel(Control owner, Look look) {
        this.owner = owner;
        this.look = look;
        line = Strokes.measure(owner, look.font(Face.SMALL), "Xg").y;
    }

    /** The height of its text. */
    int line() {
        return line;
    }

    /** The caller disposes of it. The drawing must cover it all. */
    Image image(int width, int height, Consumer<CellPainter> drawing) {
        ImageDataProvider provider = zoom -> zoom % 100 == 0 ? draw(width, height, zoom / 100, drawing) : null;
        return new Image(owner.getDisplay(), provider);
    }

    Image sample(Shade shade, boolean isRim, boolean off) {
        Area area = new Area(0, 0, 22, 13);
        return image(area.width(), area.height(), cells -> cells.sample(area, shade, isRim, off));
    }

    private ImageData draw(int width, int height, int scale, Consumer<CellPainter> drawing) {
        // Kept from frame to frame, since each is megabytes.
        if (pixels.width() != width * scale || pixels.height() != height * scale) {
            pixels = new Pixels(width, height, scale);
            bytes = new byte[4 * pixels.width() * pixels.height()];
        }
        Map<Integer, Pixels.Glyph> font = glyphs.computeIfAbsent(scale, key -> new HashMap<>());
        Theme theme = new Theme(
                look.palette(), rgb(Ink.SURFACE), rgb(Ink.RAISED), rgb(Ink.LINE), rgb(Ink.TEXT), rgb(Ink.MUTED));
        drawing.accept(new CellPainter(
                pixels,
                theme,
                letter -> font.computeIfAbsent(letter, key -> glyph(Character.toString(key), scale)),
                line));
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(pixels.colours());
        return new ImageData(pixels.width(), pixels.height(), 32, order, 4, bytes);
    }

    /** The toolkit draws each character once, white on black, at the size that it has in pixels. */
    private Pixels.Glyph glyph(String letter, int scale) {
        ImageGcDrawer drawer = (gc, width, height) -> {
            gc.setBackground(look.color(0));
            gc.fillRectangle(0, 0, width, height);
            gc.setForeground(look.color(0xFFFFFF));
            gc.setFont(look.font(Face.SMALL));
            gc.drawString(letter, 0, 0, true);
        };
        Image image = new Image(
                owner.getDisplay(), drawer, Math.max(1, Strokes.measure(owner, look.font(Face.SMALL), letter).x), line);
        ImageData data = image.getImageData(100 * scale);
        image.dispose();
        byte[] cover = new byte[data.width * data.height];
        for (int at = 0; at < cover.length; at++) {
            cover[at] = (byte) data.palette.getRGB(data.getPixel(at % data.width, at / data.width)).green;
        }
        return new Pixels.Glyph(data.width, data.height, cover);
    }

    private int rgb(Ink ink) {
        Color colour = look.color(ink);
        return colour.getRed() << 16 | colour.getGreen() << 8 | colour.getBlue();
    }
}
