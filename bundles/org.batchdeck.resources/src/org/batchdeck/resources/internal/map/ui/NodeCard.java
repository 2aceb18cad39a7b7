package org.batchdeck.resources.internal.map.ui;

import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.map.Area;
import org.batchdeck.resources.internal.map.Scale;
import org.batchdeck.resources.internal.map.Scene;
import org.batchdeck.resources.internal.map.Survey;
import org.batchdeck.resources.internal.map.Tenant;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;

/** What is told of the node under the mouse or the keyboard's cursor. */
final class NodeCard {
    private static final int PADDING = 8;
    private static final int WIDEST = 340;

    private NodeCard() {}

    /** The first is its heading. */
    static List<String> lines(Scene scene, int node, ZoneId zone) {
        Table rows = scene.survey().rows();
        Function<String, String> cell =
                id -> rows.columns().get(rows.indexOf(id)).unit().format(rows.value(node, id), zone);
        Set<String> lines = new LinkedHashSet<>();
        lines.add(cell.apply("name") + "  ·  " + cell.apply(Survey.STATE));
        lines.add("Rack " + cell.apply("rack") + ", slot " + cell.apply("slot"));
        lines.add(cell.apply("cores-allocated") + " of " + cell.apply("cores") + " cores allocated, load "
                + cell.apply("load"));
        Stream.of(scene.core(), scene.rim())
                .flatMap(Stream::ofNullable)
                .map(Scale::attribute)
                .filter(attribute -> !attribute.column().id().equals(Survey.STATE))
                .forEach(attribute -> lines.add(attribute.column().label() + ": "
                        + attribute.column().unit().format(attribute.values().get(node), zone)));
        for (String id : List.of("reason", Tenant.JOB.id(), Tenant.USER.id(), Tenant.RESERVATION.id())) {
            Column column = rows.columns().get(rows.indexOf(id));
            if (!column.words(rows.value(node, id)).isEmpty()) {
                lines.add(column.label() + ": " + Words.some(column.words(rows.value(node, id))));
            }
        }
        return List.copyOf(lines);
    }

    /** Beside the cell, on the side that has room. */
    static void paint(GC gc, Look look, List<String> lines, Area cell, Rectangle room) {
        gc.setFont(look.font(Face.STRONG));
        int heading = gc.stringExtent(lines.getFirst()).x;
        int line = gc.getFontMetrics().getHeight();
        gc.setFont(look.font(Face.SMALL));
        int width = Math.min(
                        WIDEST,
                        lines.stream().mapToInt(text -> gc.stringExtent(text).x).reduce(heading, Math::max))
                + 2 * PADDING;
        int height = lines.size() * line + 2 * PADDING;
        int x = cell.right() + PADDING + width <= room.width
                ? cell.right() + PADDING
                : Math.max(0, cell.x() - PADDING - width);
        int y = Math.max(0, Math.min(cell.y(), room.height - height - 1));
        gc.setAntialias(SWT.ON);
        gc.setBackground(look.color(Ink.SURFACE));
        gc.fillRoundRectangle(x, y, width, height, 8, 8);
        gc.setForeground(look.color(Ink.MUTED));
        gc.drawRoundRectangle(x, y, width, height, 8, 8);
        gc.setForeground(look.color(Ink.TEXT));
        for (int at = 0; at < lines.size(); at++) {
            gc.setFont(look.font(at == 0 ? Face.STRONG : Face.SMALL));
            Strokes.text(
                    gc,
                    lines.get(at),
                    new Rectangle(x + PADDING, y + PADDING + at * line, width - 2 * PADDING, line),
                    SWT.LEFT);
        }
    }
}
