package org.batchdeck.connector.text;

import java.util.List;
import org.batchdeck.connector.model.Tone;

/** The colours of tables, charts and reports, as 0xRRGGBB. They stay apart under the common colour blindnesses. */
public enum Palette {
    LIGHT(List.of(0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x6A51A3, 0xB5A800), 0x8A939E),
    DARK(List.of(0x4C9FDB, 0xF0B13C, 0x2DBE96, 0xDB8FB9, 0x9AD5F7, 0xF07F3C, 0xA08BDB, 0xDDD24E), 0x808A96);

    /** The name of the series that sums those too small to show. No scheduler allows such a name. */
    public static final String OTHERS = "(others)";

    /** The name of the series of what has no name. */
    public static final String UNNAMED = "(unknown)";

    private final List<Integer> series;
    private final int neutral;

    Palette(List<Integer> series, int neutral) {
        this.series = series;
        this.neutral = neutral;
    }

    /** A chart shows no more series than these; the rest are summed as "other", in the neutral tone. */
    public List<Integer> series() {
        return series;
    }

    public int of(Tone tone) {
        return switch (tone) {
            case ACTIVE -> series.get(0);
            case WARNING -> series.get(1);
            case GOOD -> series.get(2);
            case BAD -> series.get(5);
            case WAITING -> series.get(6);
            case NEUTRAL -> neutral;
        };
    }
}
