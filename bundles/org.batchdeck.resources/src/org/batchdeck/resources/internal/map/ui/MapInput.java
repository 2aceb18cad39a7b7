package org.batchdeck.resources.internal.map.ui;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.batchdeck.resources.internal.map.Area;
import org.batchdeck.resources.internal.map.Camera;
import org.batchdeck.resources.internal.map.Scene;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** The map's mouse and keys. */
final class MapInput {
    private static final int STEP = 48;
    private static final int JITTER = 3;

    private final MapCanvas canvas;
    private final Desk desk;
    private final Consumer<BitSet> chosen;
    /** Where a drag began, in the layout's points. */
    private @Nullable Point grip;

    private boolean panning;
    private boolean dragged;
    private String cursor = "";

    /** @param chosen hears what the user selects */
    MapInput(MapCanvas canvas, Desk desk, Consumer<BitSet> chosen) {
        this.canvas = canvas;
        this.desk = desk;
        this.chosen = chosen;
        on(SWT.MouseDown, this::pressed);
        on(SWT.MouseMove, this::moved);
        on(SWT.MouseUp, this::released);
        on(SWT.MouseWheel, this::turned);
        on(SWT.KeyDown, this::typed);
        on(SWT.MouseDoubleClick, (event, scene, camera) -> open());
        canvas.addListener(SWT.MouseExit, event -> canvas.point(-1));
        canvas.addListener(SWT.FocusOut, event -> canvas.point(-1));
        canvas.addListener(
                SWT.Traverse,
                event -> event.doit = event.detail == SWT.TRAVERSE_TAB_NEXT
                        || event.detail == SWT.TRAVERSE_TAB_PREVIOUS
                        || event.detail == SWT.TRAVERSE_MNEMONIC);
    }

    private interface Handler {
        void handle(Event event, Scene scene, Camera camera);
    }

    /** The nodes that are neither switched off nor outside the highlight. */
    static BitSet inColour(Scene scene) {
        BitSet nodes = new BitSet();
        nodes.set(0, scene.survey().size());
        nodes.andNot(scene.off());
        Optional.ofNullable(scene.lit()).ifPresent(nodes::and);
        return nodes;
    }

    private void on(int type, Handler handler) {
        canvas.addListener(
                type,
                event -> canvas.scene()
                        .ifPresent(scene -> canvas.camera().ifPresent(camera -> handler.handle(event, scene, camera))));
    }

    private void pressed(Event event, Scene scene, Camera camera) {
        canvas.setFocus();
        int node = camera.nodeAt(event.x, event.y);
        if (event.button <= 2) {
            grip = new Point(camera.view().x() + event.x, camera.view().y() + event.y);
            panning = event.button == 2 || (event.stateMask & SWT.ALT) != 0;
            dragged = false;
        } else if (node >= 0 && !canvas.selected().get(node)) {
            chosen.accept(camera.nodesIn(new Area(event.x, event.y, 1, 1)));
        }
    }

    private void moved(Event event, Scene scene, Camera camera) {
        Point from = grip;
        if (from == null) {
            canvas.point(camera.nodeAt(event.x, event.y));
        } else if (panning) {
            canvas.point(-1);
            canvas.move(now -> now.panned(
                    from.x - event.x - now.view().x(),
                    from.y - event.y - now.view().y()));
        } else {
            // Dragging past an edge scrolls.
            canvas.move(now -> now.panned(
                    beyond(event.x, now.view().width()),
                    beyond(event.y, now.view().height())));
            Area band = band(from, event, canvas.camera().orElse(camera));
            dragged |= Math.max(band.width(), band.height()) > JITTER;
            canvas.showBand(dragged ? band : null);
        }
    }

    private void released(Event event, Scene scene, Camera camera) {
        Point from = grip;
        grip = null;
        canvas.showBand(null);
        if (from == null || panning) {
            return;
        }
        BitSet nodes = camera.nodesIn(dragged ? band(from, event, camera) : new Area(event.x, event.y, 1, 1));
        if (dragged) {
            nodes.and(inColour(scene));
        }
        if (!nodes.isEmpty()) {
            cursor = scene.survey().name(nodes.nextSetBit(0));
        }
        if ((event.stateMask & SWT.MOD1) != 0) {
            nodes.xor(canvas.selected());
        } else if ((event.stateMask & SWT.SHIFT) != 0) {
            nodes.or(canvas.selected());
        }
        chosen.accept(nodes);
    }

    private void turned(Event event, Scene scene, Camera camera) {
        event.doit = false;
        canvas.point(-1);
        int down = -event.count * STEP / 3;
        if ((event.stateMask & SWT.MOD1) != 0) {
            canvas.zoom(Integer.signum(event.count), event.x, event.y);
        } else {
            boolean sideways = (event.stateMask & SWT.SHIFT) != 0;
            canvas.move(now -> sideways ? now.panned(down, 0) : now.panned(0, down));
        }
    }

    private void typed(Event event, Scene scene, Camera camera) {
        boolean control = (event.stateMask & SWT.MOD1) != 0;
        int right = event.keyCode == SWT.ARROW_RIGHT ? 1 : event.keyCode == SWT.ARROW_LEFT ? -1 : 0;
        int down = event.keyCode == SWT.ARROW_DOWN ? 1 : event.keyCode == SWT.ARROW_UP ? -1 : 0;
        int rows = event.keyCode == SWT.PAGE_DOWN ? 1 : event.keyCode == SWT.PAGE_UP ? -1 : 0;
        if (control && event.keyCode == 'a') {
            chosen.accept(inColour(scene));
        } else if (control && (right != 0 || down != 0)) {
            canvas.move(now -> now.panned(right * STEP, down * STEP));
        } else if (right != 0 || down != 0 || rows != 0) {
            step(
                    scene,
                    (event.stateMask & SWT.SHIFT) != 0,
                    node -> rows != 0
                            ? camera.below(node, rows)
                            : right != 0
                                    ? scene.floor().beside(node, right)
                                    : scene.floor().above(node, -down));
        } else {
            command(event);
            return;
        }
        event.doit = false;
    }

    private void command(Event event) {
        switch (event.character) {
            case '+', '=' -> canvas.zoom(1);
            case '-' -> canvas.zoom(-1);
            case '0' -> canvas.fit();
            case SWT.CR -> open();
            case SWT.ESC -> {
                grip = null;
                canvas.showBand(null);
                canvas.point(-1);
                chosen.accept(new BitSet());
            }
            default -> {}
        }
    }

    private void step(Scene scene, boolean extend, IntUnaryOperator next) {
        int at = scene.survey().named(List.of(cursor)).nextSetBit(0);
        int node = at < 0 ? scene.floor().first() : next.applyAsInt(at);
        if (node >= 0) {
            cursor = scene.survey().name(node);
            BitSet nodes = extend ? canvas.selected() : new BitSet();
            nodes.set(node);
            canvas.move(now -> now.revealing(node));
            canvas.point(node);
            chosen.accept(nodes);
        }
    }

    private void open() {
        desk.offers().stream()
                .filter(offer -> offer.label().equals(RowActions.OPEN) && offer.whyNot() == null)
                .findFirst()
                .ifPresent(offer -> offer.action().accept(canvas.getShell()));
    }

    private static Area band(Point from, Event to, Camera camera) {
        return Area.between(from.x - camera.view().x(), from.y - camera.view().y(), to.x, to.y);
    }

    private static int beyond(int at, int size) {
        return at < 0 ? at : Math.max(0, at - size);
    }
}
