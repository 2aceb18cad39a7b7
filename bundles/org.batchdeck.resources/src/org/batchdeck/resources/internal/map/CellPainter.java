package org.batchdeck.resources.internal.map;

import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Draws one node, with as much detail as its size allows. */
public record CellPainter(Pixels pixels, Theme theme, IntFunction<Pixels.Glyph> font, int line) {
    private static final int SMALLEST_SIGN = 5;
    private static final int SMALLEST_FRAME = 8;

    /** A legend's sample of a core or a rim, on the surface. */
    public void sample(Area area, Shade shade, boolean isRim, boolean off) {
        pixels.fill(area, theme.surface());
        if (off) {
            pixels.outline(area, 1, theme.ground(shade));
        } else if (isRim) {
            fill(area, theme.ground(shade));
            pixels.fill(area.inset(5, 3), theme.surface());
        } else {
            sign(core(area, shade, 0.5), area, shade);
        }
    }

    void paint(Scene scene, int node, Area cell, boolean selected) {
        Area area = new Area(
                cell.x(),
                cell.y(),
                cell.width()
                        - (cell.width() >= 8
                                        && scene.floor().cellOf(node).lane() + 1
                                                < scene.floor().cellOf(node).lanes()
                                ? 1
                                : 0),
                cell.height() - (cell.height() >= 20 ? 2 : cell.height() >= 4 ? 1 : 0));
        Shade core = shadeOf(scene.core(), node);
        Shade rim = shadeOf(scene.rim(), node);
        if (scene.off().get(node)) {
            pixels.fill(area, theme.surface());
            if (area.height() >= SMALLEST_SIGN) {
                pixels.outline(area, 1, theme.line());
            }
        } else if ((scene.lit() != null && !scene.lit().get(node)) || (core == null && rim == null)) {
            fill(area, theme.line());
            name(scene.survey().name(node), area, theme.muted());
        } else if (core == null) {
            int ground = core(area, Objects.requireNonNull(rim), 0);
            name(scene.survey().name(node), area, theme.on(ground));
        } else {
            detail(scene, node, rim == null ? area : rim(area, rim), core);
        }
        if (selected && area.height() >= SMALLEST_SIGN) {
            int thickness = area.height() > SMALLEST_FRAME + 2 ? 2 : 1;
            // Two colours, so that one of them stands out from any cell.
            pixels.outline(area, thickness + 1, theme.surface());
            pixels.outline(area, thickness, theme.text());
        } else if (selected) {
            pixels.fill(area.x(), area.y(), Math.ceilDiv(area.width() * 2, 3), area.height(), theme.text());
        }
    }

    private void detail(Scene scene, int node, Area area, Shade shade) {
        String name = scene.survey().name(node);
        boolean signed = shade.texture() != Shade.Texture.PLAIN
                && shade.texture() != Shade.Texture.SHARE
                && shade.texture() != Shade.Texture.STRIPES;
        int signRoom = signed ? line : 0;
        Area label = new Area(area.x() + signRoom, area.y(), area.width() - signRoom, area.height());
        boolean named = fits(name, new Area(0, 0, area.width() - line / 2, area.height()));
        double share = shade.texture() == Shade.Texture.SHARE ? scene.survey().share(node) : 0;
        int ground = core(area, shade, named ? 0 : share);
        if (named && share > 0) {
            // Under the name, which could not be read across two colours.
            int thickness = Math.max(3, area.height() / 6);
            pixels.fill(
                    area.x(),
                    area.bottom() - thickness,
                    (int) (area.width() * Math.min(1, share)),
                    thickness,
                    theme.full(shade));
        }
        boolean both = named && fits(name, label);
        sign(ground, both ? new Area(area.x() + 2, area.y(), line, area.height()) : area, shade);
        Area text = fits(name, area.inset(signRoom, 0)) ? area : label;
        if (both && area.height() >= 2 * line + 6 && fits(shade.label(), text)) {
            int middle = area.y() + area.height() / 2 - 1;
            name(name, new Area(text.x(), middle - line, text.width(), line), theme.on(ground));
            name(
                    shade.label(),
                    new Area(text.x(), middle, text.width(), line),
                    Pixels.mix(theme.on(ground), ground, 0.75));
        } else if (both) {
            name(name, text, theme.on(ground));
        }
    }

    /** @return the room that is left for the core */
    private Area rim(Area area, Shade shade) {
        if (area.height() < SMALLEST_FRAME || area.width() < 2 * SMALLEST_FRAME) {
            int strip = area.width() * 2 / 5;
            pixels.fill(area.x(), area.y(), strip, area.height(), theme.ground(shade));
            return new Area(area.x() + strip, area.y(), area.width() - strip, area.height());
        }
        fill(area, theme.ground(shade));
        Area inside = area.inset(Math.clamp(area.width() / 7, 3, 8), Math.clamp(area.height() / 8, 1, 5));
        pixels.fill(inside, theme.surface());
        return inside.inset(1, area.height() >= 12 ? 1 : 0);
    }

    /** @return the colour of its ground */
    private int core(Area area, Shade shade, double share) {
        int ground = theme.ground(shade);
        fill(area, ground);
        switch (shade.texture()) {
            case SHARE ->
                pixels.fill(
                        area.x(),
                        area.y(),
                        (int) Math.round(area.width() * Math.min(1, share)),
                        area.height(),
                        theme.full(shade));
            case STRIPES -> stripes(area, theme.full(shade));
            case HOLLOW -> pixels.outline(area, 1, Pixels.mix(theme.full(shade), ground, 0.5));
            default -> {}
        }
        return ground;
    }

    private void stripes(Area area, int colour) {
        int period = area.height() < 14 ? 6 : 10;
        for (int row = 0; row < area.height(); row++) {
            for (int from = -(row % period); from < area.width(); from += period) {
                int left = Math.max(0, from);
                pixels.fill(
                        area.x() + left, area.y() + row, Math.min(area.width(), from + period / 2) - left, 1, colour);
            }
        }
    }

    private void sign(int ground, Area area, Shade shade) {
        int room = Math.min(area.width(), area.height());
        if (room < SMALLEST_SIGN) {
            return;
        }
        int reach = Math.clamp((room - 3) / 2, 1, 4);
        int x = area.x() + area.width() / 2;
        int y = area.y() + area.height() / 2;
        int ink = shade.strength() < 1 ? theme.full(shade) : theme.on(ground);
        switch (shade.texture()) {
            case DOT -> pixels.fillSoftly(reach < 4 ? new Area(x - 2, y - 2, 4, 4) : new Area(x - 3, y - 3, 6, 6), ink);
            case DASH -> pixels.fill(x - reach - 1, y - 1, 2 * reach + 2, 2, ink);
            case PAUSE -> {
                pixels.fill(x - 3, y - reach, 2, 2 * reach + 1, ink);
                pixels.fill(x + 1, y - reach, 2, 2 * reach + 1, ink);
            }
            case CROSS -> {
                for (int at = -reach; at <= reach; at++) {
                    pixels.fill(x + at - 1, y + at, 2, 1, ink);
                    pixels.fill(x + at - 1, y - at, 2, 1, ink);
                }
            }
            default -> {}
        }
    }

    private void fill(Area area, int colour) {
        if (area.height() >= SMALLEST_FRAME && area.width() >= SMALLEST_FRAME) {
            pixels.fillSoftly(area, colour);
        } else {
            pixels.fill(area, colour);
        }
    }

    private boolean fits(String name, Area area) {
        return area.height() >= line - 2 && pixels.widthOf(shortened(name), font) + 4 <= area.width();
    }

    private void name(String name, Area area, int colour) {
        if (fits(name, area)) {
            String text = shortened(name);
            pixels.write(
                    text,
                    font,
                    area.x() + (area.width() - pixels.widthOf(text, font)) / 2,
                    area.y() + area.height() / 2,
                    colour);
        }
    }

    /** Without its domain. */
    private static String shortened(String name) {
        int dot = name.indexOf('.');
        return dot > 0 && !Character.isDigit(name.charAt(0)) ? name.substring(0, dot) : name;
    }

    private static @Nullable Shade shadeOf(@Nullable Scale scale, int node) {
        return scale == null ? null : scale.shades().get(scale.classOf(node));
    }
}
