package org.batchdeck.ui.look;

import org.batchdeck.connector.text.Palette;

/** The workbench's own colours, by purpose. Those that carry meaning come from {@link Palette}. */
public enum Ink {
    /** Behind and between the panels. */
    WINDOW(0xECEFF3, 0x16191D),
    SURFACE(0xFFFFFF, 0x1F2329),
    /** Cards, table headers and every other row. */
    RAISED(0xF6F8FA, 0x262B32),
    LINE(0xD9DEE4, 0x394049),
    TEXT(0x1D242C, 0xDDE2E8),
    MUTED(0x5F6A77, 0x97A1AD),
    LINK(0x0A63A5, 0x6CB4EE),
    SELECTED(0xD6E8F8, 0x27425C),
    /** Text that warns. The palette's warning is for shapes, and too pale to read on white. */
    WARNING(0x935B00, 0xF0B13C),
    BAD(0xB93F00, 0xF58B52),
    /** Behind a warning. */
    CAUTION(0xFFF3D6, 0x43371A);

    private final int light;
    private final int dark;

    Ink(int light, int dark) {
        this.light = light;
        this.dark = dark;
    }

    int rgb(boolean inDark) {
        return inDark ? dark : light;
    }
}
