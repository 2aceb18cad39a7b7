package org.batchdeck.ui.chart;

/** A rectangle in points. */
record Box(int x, int y, int width, int height) {
    int right() {
        return x + width;
    }

    int bottom() {
        return y + height;
    }

    boolean contains(int atX, int atY) {
        return atX >= x && atX < right() && atY >= y && atY < bottom();
    }

    boolean meets(Box other) {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }
}
