package org.batchdeck.resources.internal.map.ui;

import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.resources.internal.map.Camera;
import org.batchdeck.resources.internal.map.FloorLayout;
import org.batchdeck.resources.internal.map.FloorPainter;
import org.batchdeck.resources.internal.map.Scale;
import org.batchdeck.resources.internal.map.Scene;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Exports;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Rectangle;

/** The whole map as a PNG that stands on its own, with a heading and the legend. */
final class MapPicture {
    private static final int MARGIN = 16;
    private static final int WIDTH = 1600;
    private static final int HEIGHT = 900;

    private MapPicture() {}

    /** @param notes what else decides what it shows; empty ones are left out */
    static byte[] of(Desk desk, Scene scene, BitSet selected, MapLegend legend, List<String> notes) {
        Look look = desk.look();
        Easel easel = new Easel(desk.window(), look);
        int line = easel.line() + 4;
        int high =
                FloorLayout.fitting(scene.floor(), WIDTH, HEIGHT, easel.line()).height();
        Camera camera = Camera.fitting(scene.floor(), WIDTH, high, easel.line());
        int rows = legend.sections().stream()
                .mapToInt(section -> section.tallies().size() + 2)
                .sum();
        int top = MARGIN + 3 * line;
        int side = 22 * easel.line();
        Image image = new Image(
                desk.window().getDisplay(), WIDTH + side + MARGIN, top + Math.max(high, rows * line) + MARGIN);
        GC gc = new GC(image);
        gc.setBackground(look.color(Ink.SURFACE));
        gc.fillRectangle(image.getBounds());
        draw(gc, easel.image(WIDTH, high, cells -> new FloorPainter(cells, camera).paint(scene, selected)), 0, top);
        gc.setForeground(look.color(Ink.TEXT));
        gc.setFont(look.font(Face.TITLE));
        gc.drawString(
                "Nodes of " + desk.cluster().name() + (desk.cluster().can(Capability.DEMO) ? " (simulated data)" : ""),
                MARGIN,
                MARGIN,
                true);
        gc.setFont(look.font(Face.SMALL));
        Instant time =
                desk.cluster().latest().reading(Part.NODES).map(Reading::time).orElse(null);
        String about = Stream.concat(
                        Stream.of(Unit.TIME.format(time, desk.zone()) + " "
                                + desk.zone().getId()),
                        notes.stream())
                .filter(note -> !note.isEmpty())
                .collect(Collectors.joining("  ·  "));
        Strokes.text(gc, about, new Rectangle(MARGIN, MARGIN + 3 * line / 2, WIDTH, line), SWT.LEFT);
        for (MapLegend.Section section : legend.sections()) {
            Strokes.text(
                    gc, section.title() + " (nodes · cores)", new Rectangle(WIDTH + MARGIN, top, side, line), SWT.LEFT);
            for (Scale.Tally tally : section.tallies()) {
                top += line;
                draw(
                        gc,
                        easel.sample(tally.shade(), section.isRim(), legend.isOff(section, tally)),
                        WIDTH + MARGIN,
                        top + (line - 13) / 2);
                Strokes.text(
                        gc,
                        MapLegend.words(tally),
                        new Rectangle(WIDTH + 3 * MARGIN, top, side - 2 * MARGIN, line),
                        SWT.LEFT);
            }
            top += 2 * line;
        }
        gc.dispose();
        return Exports.png(image);
    }

    private static void draw(GC gc, Image part, int x, int y) {
        gc.drawImage(part, x, y);
        part.dispose();
    }
}
