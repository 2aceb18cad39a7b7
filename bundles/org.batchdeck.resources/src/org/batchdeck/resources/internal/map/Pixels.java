package org.batchdeck.resources.internal.map;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * A picture that is drawn in memory, and handed to the screen whole. The toolkit takes longer for one call than this
 * does for a hundred small cells. Places are in points, and colours 0xRRGGBB.
 */
public final class Pixels {
    private final int scale;
    private final int width;
    private final int height;
    private final int[] colours;

    /** A character's picture: how much of each pixel it covers, from 0 to 255, row by row. */
    public record Glyph(int width, int height, byte[] cover) {}

    /** @param scale pixels to a point */
    public Pixels(int width, int height, int scale) {
        this.scale = scale;
        this.width = Math.max(1, width) * scale;
        this.height = Math.max(1, height) * scale;
        colours = new int[this.width * this.height];
    }

    /** @param strength how much of the first there is */
    public static int mix(int colour, int ground, double strength) {
        int share = (int) (strength * 256);
        return (((colour & 0xFF00FF) * share + (ground & 0xFF00FF) * (256 - share)) >>> 8 & 0xFF00FF)
                | (((colour & 0xFF00) * share + (ground & 0xFF00) * (256 - share)) >>> 8 & 0xFF00);
    }

    static int brightness(int colour) {
        return (3 * (colour >> 16) + 6 * (colour >> 8 & 0xFF) + (colour & 0xFF)) / 10;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Row by row. */
    public IntBuffer colours() {
        return IntBuffer.wrap(colours);
    }

    void fill(Area area, int colour) {
        fill(area.x(), area.y(), area.width(), area.height(), colour);
    }

    void fill(int x, int y, int wide, int high, int colour) {
        int left = Math.max(0, x * scale);
        int right = Math.min(width, (x + wide) * scale);
        int end = Math.min(height, (y + high) * scale);
        for (int row = Math.max(0, y * scale); row < end && left < right; row++) {
            Arrays.fill(colours, row * width + left, row * width + right, colour);
        }
    }

    /** Without the very corners, which makes them look round. */
    void fillSoftly(Area area, int colour) {
        fill(area.x() + 1, area.y(), area.width() - 2, 1, colour);
        fill(area.inset(0, 1), colour);
        fill(area.x() + 1, area.bottom() - 1, area.width() - 2, 1, colour);
    }

    void outline(Area area, int thickness, int colour) {
        fill(area.x(), area.y(), area.width(), thickness, colour);
        fill(area.x(), area.bottom() - thickness, area.width(), thickness, colour);
        fill(area.x(), area.y(), thickness, area.height(), colour);
        fill(area.right() - thickness, area.y(), thickness, area.height(), colour);
    }

    /** In points. */
    int widthOf(String text, IntFunction<Glyph> font) {
        return text.codePoints().map(letter -> font.apply(letter).width()).sum() / scale;
    }

    /** One line, from this left end and around this middle. */
    void write(String text, IntFunction<Glyph> font, int x, int middle, int colour) {
        int left = x * scale;
        for (int letter : text.codePoints().toArray()) {
            Glyph glyph = font.apply(letter);
            int top = middle * scale - glyph.height() / 2;
            for (int row = Math.max(0, -top); row < Math.min(glyph.height(), height - top); row++) {
                for (int column = Math.max(0, -left); column < Math.min(glyph.width(), width - left); column++) {
                    int cover = glyph.cover()[row * glyph.width() + column] & 0xFF;
                    if (cover > 0) {
                        int at = (top + row) * width + left + column;
                        colours[at] = mix(colour, colours[at], cover / 255.0);
                    }
                }
            }
            left += glyph.width();
        }
    }
}
