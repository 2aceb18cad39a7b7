package org.batchdeck.ui.graph;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Menus;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** The sheet of a graph, with its mouse and keys. */
final class GraphCanvas extends Canvas {
    static final double ZOOM_STEP = 1.25;
    private static final int DRAG = 4;

    private final GraphPanel.Guide guide;
    private final Consumer<String> explain;
    private GraphLayout layout = new GraphLayout(new Network("", List.of(), List.of()));
    /** Null while all of it is kept in view. */
    private @Nullable Viewport chosen;

    private @Nullable String marked;
    private @Nullable Point grip;
    private boolean dragged;

    /** @param explain hears why the marked box is there; empty when none is marked */
    GraphCanvas(Composite parent, Look look, GraphPanel.Guide guide, Consumer<String> explain) {
        super(parent, SWT.DOUBLE_BUFFERED);
        this.guide = guide;
        this.explain = explain;
        setData("id", "graph");
        addListener(
                SWT.Paint,
                event -> new GraphPainter(look, layout, line(), guide.groups())
                        .paint(event.gc, getClientArea(), view(), marked));
        addListener(SWT.Resize, event -> redraw());
        addListener(SWT.MouseDown, event -> {
            setFocus();
            grip = event.button == 1 ? new Point(event.x, event.y) : null;
            dragged = false;
        });
        addListener(SWT.MouseMove, this::move);
        addListener(SWT.MouseUp, event -> {
            // The second click of a double one would land on a graph that has moved.
            if (grip != null && !dragged && event.count < 2) {
                boxAt(event).ifPresent(this::take);
            }
            grip = null;
        });
        addListener(
                SWT.MouseVerticalWheel,
                event -> see(
                        (event.stateMask & SWT.MOD1) != 0
                                ? view().zoomed(event.count > 0 ? ZOOM_STEP : 1 / ZOOM_STEP, spotOf(event))
                                : view().moved(0, -event.count / view().zoom())));
        addListener(
                SWT.Traverse,
                event -> event.doit = event.detail == SWT.TRAVERSE_TAB_NEXT
                        || event.detail == SWT.TRAVERSE_TAB_PREVIOUS
                        || event.detail == SWT.TRAVERSE_MNEMONIC);
        addListener(SWT.KeyDown, this::key);
        addListener(
                SWT.MenuDetect,
                event -> layout.box(marked)
                        .filter(box -> box.folded().isEmpty())
                        .ifPresent(box -> Menus.show(this, new Point(event.x, event.y), menu -> {
                            menu.item("Centre", () -> guide.centre(box.vertex()));
                            menu.item(RowActions.OPEN, () -> guide.open(List.of(box.vertex())));
                        })));
        getAccessible().addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = explanation()));
    }

    /** Around the same centre, the zoom and the cursor stay. */
    void show(GraphLayout next) {
        if (!next.centre().equals(layout.centre())) {
            chosen = null;
            marked = null;
        }
        layout = next;
        mark(layout.box(marked));
    }

    void fit() {
        chosen = null;
        redraw();
    }

    void zoom(double factor) {
        see(view().zoomed(factor, new GraphLayout.Spot(view().x(), view().y())));
    }

    private void key(Event event) {
        switch (event.character == '+' || event.character == '-' ? event.character : event.keyCode) {
            case SWT.ARROW_LEFT -> step(-1, 0);
            case SWT.ARROW_RIGHT -> step(1, 0);
            case SWT.ARROW_UP -> step(0, -1);
            case SWT.ARROW_DOWN -> step(0, 1);
            case SWT.CR, SWT.KEYPAD_CR -> cursor().ifPresent(this::take);
            case '+', '=' -> zoom(ZOOM_STEP);
            case '-' -> zoom(1 / ZOOM_STEP);
            case '0' -> fit();
            default -> {}
        }
    }

    private Optional<GraphLayout.Box> cursor() {
        return layout.box(marked).or(() -> layout.box(layout.centre()));
    }

    private void step(int right, int down) {
        cursor().map(from -> layout.beside(from, right, down)).ifPresent(box -> {
            Viewport revealing = view().revealing(box, getSize().x / (double) line(), getSize().y / (double) line());
            chosen = revealing.equals(view()) ? chosen : revealing;
            mark(Optional.of(box));
        });
    }

    private void take(GraphLayout.Box box) {
        if (!box.folded().isEmpty()) {
            guide.open(box.folded());
        } else if (box.key().equals(layout.centre())) {
            guide.open(List.of(box.vertex()));
        } else {
            guide.centre(box.vertex());
        }
    }

    private void move(Event event) {
        if (grip instanceof Point from
                && (dragged || Math.hypot(event.x - (double) from.x, event.y - (double) from.y) > DRAG)) {
            double scale = line() * view().zoom();
            see(view().moved((from.x - event.x) / scale, (from.y - event.y) / scale));
            grip = new Point(event.x, event.y);
            dragged = true;
            return;
        }
        Optional<GraphLayout.Box> box = boxAt(event);
        setCursor(box.isPresent() ? getDisplay().getSystemCursor(SWT.CURSOR_HAND) : null);
        if (!box.equals(layout.box(marked))) {
            mark(box);
        }
    }

    private void mark(Optional<GraphLayout.Box> box) {
        marked = box.map(GraphLayout.Box::key).orElse(null);
        explain.accept(explanation());
        setToolTipText(
                box.map(one -> Look.literal(String.join("\n", sentences(one)))).orElse(null));
        redraw();
    }

    private String explanation() {
        return layout.box(marked).map(box -> String.join(" ", sentences(box))).orElse("");
    }

    private List<String> sentences(GraphLayout.Box box) {
        List<String> reasons = box.folded().isEmpty()
                ? layout.reasonsFor(box)
                : List.of(Words.some(
                                box.folded().stream().map(Network.Vertex::title).toList()) + ".");
        return Stream.concat(
                        Stream.of((box.folded().isEmpty() ? box.vertex().group() + " " : "")
                                + box.vertex().title() + ":"),
                        reasons.isEmpty()
                                ? Stream.of(box.vertex().caption())
                                : reasons.stream().limit(8))
                .map(Words::oneLine)
                .toList();
    }

    private Optional<GraphLayout.Box> boxAt(Event event) {
        GraphLayout.Spot spot = spotOf(event);
        return layout.boxes().stream()
                .filter(box -> box.contains(spot.x(), spot.y()))
                .findFirst();
    }

    private GraphLayout.Spot spotOf(Event event) {
        Viewport view = view();
        double scale = line() * view.zoom();
        return new GraphLayout.Spot(
                view.x() + (event.x - getSize().x / 2.0) / scale, view.y() + (event.y - getSize().y / 2.0) / scale);
    }

    private void see(Viewport other) {
        chosen = other;
        redraw();
    }

    private Viewport view() {
        return chosen != null
                ? chosen
                : Viewport.fitting(layout, getSize().x / (double) line(), getSize().y / (double) line());
    }

    private int line() {
        return Strokes.lineHeight(this);
    }
}
