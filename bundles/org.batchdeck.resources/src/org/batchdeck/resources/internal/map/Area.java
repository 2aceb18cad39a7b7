package org.batchdeck.resources.internal.map;

/** A rectangle in points. */
public record Area(int x, int y, int width, int height) {
    /** With both of these corners inside it. */
    public static Area between(int x1, int y1, int x2, int y2) {
        return new Area(Math.min(x1, x2), Math.min(y1, y2), Math.abs(x1 - x2) + 1, Math.abs(y1 - y2) + 1);
    }

    public int right() {
        return x + width;
    }

    public int bottom() {
        return y + height;
    }

    public boolean meets(Area other) {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }

    public Area moved(int right, int down) {
        return new Area(x + right, y + down, width, height);
    }

    Area inset(int sides, int ends) {
        return new Area(x + sides, y + ends, width - 2 * sides, height - 2 * ends);
    }
}
