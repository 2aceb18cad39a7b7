package org.batchdeck.ui.graph;

import java.util.List;
import java.util.function.Predicate;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Path;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.Transform;
import org.jspecify.annotations.Nullable;

/**
 * Draws a layout.
 *
 * @param line the height of a line of text, in points
 * @param groups those that have colours, in the palette's order
 */
record GraphPainter(Look look, GraphLayout layout, int line, List<String> groups) {
    private static final int CORNER = 8;
    private static final int PADDING = 10;
    private static final int ARROW = 7;

    /** @param marked the key of the box that is under the pointer or the keyboard's cursor */
    void paint(GC gc, Rectangle area, Viewport view, @Nullable String marked) {
        Transform transform = new Transform(gc.getDevice());
        transform.translate((float) Math.rint(area.width / 2.0 - view.x() * line * view.zoom()), (float)
                Math.rint(area.height / 2.0 - view.y() * line * view.zoom()));
        transform.scale((float) view.zoom(), (float) view.zoom());
        gc.setTransform(transform);
        transform.dispose();
        Predicate<GraphLayout.Line> lit =
                one -> one.edge().from().equals(marked) || one.edge().to().equals(marked);
        layout.lines().stream().filter(lit.negate()).forEach(one -> line(gc, one, false));
        layout.lines().stream().filter(lit).forEach(one -> line(gc, one, true));
        gc.setLineStyle(SWT.LINE_SOLID);
        layout.boxes().forEach(box -> box(gc, box, box.key().equals(marked)));
        gc.setTransform(null);
    }

    private void line(GC gc, GraphLayout.Line one, boolean lit) {
        List<GraphLayout.Spot> way = one.way();
        int forward = way.getLast().x() > way.getFirst().x() ? 1 : -1;
        double half = forward * GraphLayout.WIDTH / 2;
        Path path = new Path(gc.getDevice());
        path.moveTo(at(way.getFirst().x() + half), at(way.getFirst().y()));
        for (int index = 1; index < way.size(); index++) {
            GraphLayout.Spot from = way.get(index - 1);
            GraphLayout.Spot to = way.get(index);
            int middle = at((from.x() + to.x()) / 2);
            path.lineTo(at(from.x() + half), at(from.y()));
            path.cubicTo(
                    middle,
                    at(from.y()),
                    middle - forward * ARROW,
                    at(to.y()),
                    at(to.x() - half) - forward * ARROW,
                    at(to.y()));
        }
        Color colour = lit ? look.color(Ink.LINK) : look.color(Tone.NEUTRAL);
        gc.setAntialias(SWT.ON);
        gc.setForeground(colour);
        gc.setBackground(colour);
        gc.setLineWidth(lit ? 2 : 1);
        gc.setLineDash(one.edge().broken() ? new int[] {4, 4} : null);
        gc.drawPath(path);
        path.dispose();
        int x = at(way.getLast().x() - half);
        int y = at(way.getLast().y());
        gc.fillPolygon(new int[] {x, y, x - forward * ARROW, y - 4, x - forward * ARROW, y + 4});
    }

    private void box(GC gc, GraphLayout.Box box, boolean marked) {
        Network.Vertex vertex = box.vertex();
        boolean centre = box.key().equals(layout.centre());
        int x = at(box.x() - GraphLayout.WIDTH / 2);
        int y = at(box.y() - GraphLayout.HEIGHT / 2);
        int width = at(GraphLayout.WIDTH);
        int height = at(GraphLayout.HEIGHT);
        gc.setAntialias(SWT.ON);
        gc.setBackground(look.color(centre ? Ink.SELECTED : Ink.RAISED));
        gc.fillRoundRectangle(x, y, width, height, CORNER, CORNER);
        gc.setForeground(look.color(marked ? Ink.LINK : Ink.LINE));
        gc.setLineWidth(marked ? 2 : 1);
        gc.drawRoundRectangle(x, y, width, height, CORNER, CORNER);
        int hue = groups.indexOf(vertex.group());
        List<Integer> series = look.palette().series();
        gc.setBackground(hue < 0 ? look.color(Tone.NEUTRAL) : look.color(series.get(hue % series.size())));
        gc.fillRoundRectangle(x + 3, y + 5, 3, height - 9, 3, 3);

        int top = y + (height - 2 * line) / 2 + 1;
        int room = width - PADDING * 3 / 2;
        gc.setFont(look.font(Face.SMALL));
        gc.setForeground(look.color(Ink.MUTED));
        int kind = Strokes.text(
                        gc, vertex.group(), new Rectangle(x + PADDING + room / 2, top, room / 2, line), SWT.RIGHT)
                .width;
        int lead = vertex.tone() == null ? 0 : Strokes.SYMBOL;
        Strokes.text(
                gc,
                Words.oneLine(vertex.caption()),
                new Rectangle(x + PADDING + lead, top + line, room - lead, line),
                SWT.LEFT);
        gc.setFont(look.font(box.folded().isEmpty() ? Face.STRONG : Face.PLAIN));
        gc.setForeground(look.color(box.folded().isEmpty() ? Ink.TEXT : Ink.LINK));
        Strokes.text(
                gc, Words.oneLine(vertex.title()), new Rectangle(x + PADDING, top, room - kind - 4, line), SWT.LEFT);
        if (vertex.tone() instanceof Tone tone) {
            Strokes.symbol(gc, look, tone, x + PADDING, top + line * 3 / 2);
        }
    }

    private int at(double lines) {
        return (int) Math.round(lines * line);
    }
}
