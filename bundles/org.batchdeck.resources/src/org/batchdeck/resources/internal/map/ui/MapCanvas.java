package org.batchdeck.resources.internal.map.ui;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.batchdeck.resources.internal.map.Area;
import org.batchdeck.resources.internal.map.Camera;
import org.batchdeck.resources.internal.map.FloorPainter;
import org.batchdeck.resources.internal.map.Scene;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Ink;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ScrollBar;
import org.jspecify.annotations.Nullable;

/** Shows a scene through a camera, with scroll bars, the rubber band and the card of the node that is pointed at. */
final class MapCanvas extends Canvas {
    private final Desk desk;
    private final Easel easel;
    private @Nullable Scene scene;
    private @Nullable Camera camera;
    private BitSet selected = new BitSet();
    private boolean fitted = true;
    private int pointed = -1;
    private @Nullable Area band;

    MapCanvas(Composite parent, Desk desk) {
        super(parent, SWT.NO_BACKGROUND | SWT.H_SCROLL | SWT.V_SCROLL);
        this.desk = desk;
        easel = new Easel(this, desk.look());
        setData("id", "map");
        addListener(SWT.Paint, event -> paint(event.gc));
        addListener(SWT.Resize, event -> arrange());
        for (ScrollBar bar : List.of(getHorizontalBar(), getVerticalBar())) {
            bar.setVisible(false);
            bar.addListener(
                    SWT.Selection,
                    event -> move(now -> now.panned(
                            getHorizontalBar().getSelection() - now.view().x(),
                            getVerticalBar().getSelection() - now.view().y())));
        }
        getAccessible()
                .addAccessibleListener(AccessibleListener.getNameAdapter(event ->
                        event.result = scene == null || pointed < 0
                                ? "Cluster map"
                                : String.join(", ", NodeCard.lines(scene, pointed, desk.zone()))));
    }

    void show(Scene next, BitSet nextSelected) {
        pointed = scene == null || pointed < 0
                ? -1
                : next.survey().named(List.of(scene.survey().name(pointed))).nextSetBit(0);
        scene = next;
        selected = nextSelected;
        arrange();
    }

    Optional<Scene> scene() {
        return Optional.ofNullable(scene);
    }

    Optional<Camera> camera() {
        return Optional.ofNullable(camera);
    }

    BitSet selected() {
        return (BitSet) selected.clone();
    }

    void select(BitSet nodes) {
        selected = nodes;
        redraw();
    }

    /** Shows it all, from now on, until the user zooms. */
    void fit() {
        fitted = true;
        arrange();
    }

    /** Around the node that is pointed at or selected, or else the middle. */
    void zoom(int steps) {
        int node = pointed >= 0 ? pointed : selected.nextSetBit(0);
        camera().ifPresent(now -> {
            Area window = new Area(0, 0, now.view().width(), now.view().height());
            Area around = node >= 0 && now.cell(node).meets(window) ? now.cell(node) : window;
            zoom(steps, around.x() + around.width() / 2, around.y() + around.height() / 2);
        });
    }

    void zoom(int steps, int x, int y) {
        fitted = false;
        move(now -> now.zoomed(steps, x, y));
    }

    void move(UnaryOperator<Camera> movement) {
        if (camera != null) {
            Camera next = movement.apply(camera);
            camera = next;
            adjust(
                    getHorizontalBar(),
                    next.view().x(),
                    next.view().width(),
                    next.layout().width());
            adjust(
                    getVerticalBar(),
                    next.view().y(),
                    next.view().height(),
                    next.layout().height());
            redraw();
        }
    }

    /** @param node -1 for none */
    void point(int node) {
        if (node != pointed) {
            pointed = node;
            redraw();
        }
    }

    void showBand(@Nullable Area area) {
        band = area;
        redraw();
    }

    private void arrange() {
        Rectangle area = getClientArea();
        Scene shown = scene;
        if (shown != null) {
            camera = fitted || camera == null
                    ? Camera.fitting(shown.floor(), area.width, area.height, easel.line())
                    : camera.showing(shown.floor(), area.width, area.height);
            move(UnaryOperator.identity());
        }
    }

    private void adjust(ScrollBar bar, int at, int room, int content) {
        bar.setValues(Math.max(0, at), 0, Math.max(1, content), Math.max(1, room), 3 * easel.line(), Math.max(1, room));
        bar.setVisible(content > room);
    }

    private void paint(GC gc) {
        Scene shown = scene;
        Camera seen = camera;
        if (shown == null || seen == null) {
            gc.fillRectangle(getClientArea());
            return;
        }
        Image image = easel.image(
                seen.view().width(),
                seen.view().height(),
                cells -> new FloorPainter(cells, seen).paint(shown, selected));
        gc.drawImage(image, 0, 0);
        image.dispose();
        gc.setForeground(desk.look().color(Ink.TEXT));
        if (band != null) {
            gc.setBackground(desk.look().color(Ink.LINK));
            gc.setAlpha(60);
            gc.fillRectangle(band.x(), band.y(), band.width(), band.height());
            gc.setAlpha(255);
            gc.drawRectangle(band.x(), band.y(), band.width() - 1, band.height() - 1);
        } else if (pointed >= 0) {
            Area cell = seen.cell(pointed);
            gc.drawRectangle(cell.x() - 1, cell.y() - 1, cell.width() + 1, cell.height());
            NodeCard.paint(gc, desk.look(), NodeCard.lines(shown, pointed, desk.zone()), cell, getClientArea());
        }
    }
}
