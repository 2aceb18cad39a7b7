package org.batchdeck.resources.internal.map;

import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.text.Words;

/** Draws what a camera sees. Its cost follows the size of the window, not that of the cluster. */
public record FloorPainter(CellPainter cells, Camera camera) {
    private static final int LONGEST_NAME = 24;
    private static final int SMALL = 6;
    private static final int FEW = 200;

    public void paint(Scene scene, BitSet selected) {
        Area view = camera.view();
        FloorLayout layout = camera.layout();
        cells.pixels().fill(0, 0, view.width(), view.height(), cells.theme().surface());
        int[] racks = layout.racksIn(view).toArray();
        IntStream.of(racks).forEach(this::frame);
        layout.visit(
                view, (node, cell) -> cells.paint(scene, node, cell.moved(-view.x(), -view.y()), selected.get(node)));
        if (layout.slotHeight() < SMALL) {
            ring(scene, selected);
        }
        // Where the names are wider than the racks, some go without.
        int widest = IntStream.of(racks)
                .map(rack -> cells.pixels().widthOf(nameOf(rack), cells.font()))
                .max()
                .orElse(0);
        int every = widest + 3 <= layout.pitch() ? 1 : Math.ceilDiv(widest + cells.line(), layout.pitch());
        for (int rack : racks) {
            if (rack % layout.perRow() % every == 0) {
                heading(rack, every == 1 || layout.perRow() == 1);
            }
            if (rack % layout.perRow() == 0) {
                numbers(rack);
            }
        }
    }

    /** A few small cells among thousands would not be found without a ring around them. */
    private void ring(Scene scene, BitSet selected) {
        BitSet few = new BitSet();
        Stream.of(scene.lit(), selected)
                .flatMap(Stream::ofNullable)
                .filter(nodes -> nodes.cardinality() <= FEW)
                .forEach(few::or);
        few.stream()
                .forEach(node -> cells.pixels()
                        .fillSoftly(
                                camera.cell(node).inset(-4, -4), cells.theme().text()));
        few.stream()
                .forEach(node -> cells.pixels()
                        .fill(camera.cell(node).inset(-2, -2), cells.theme().surface()));
        few.stream().forEach(node -> cells.paint(scene, node, camera.cell(node), selected.get(node)));
    }

    private void frame(int rack) {
        int padding = camera.layout().padding();
        Area frame = slots(rack).inset(-padding, -padding);
        if (padding > 0) {
            cells.pixels().fillSoftly(frame.moved(0, -1), cells.theme().line());
            cells.pixels().fill(frame.moved(0, -1).inset(1, 1), cells.theme().rack());
        } else {
            cells.pixels().fill(frame, cells.theme().rack());
        }
    }

    /** A name stays at the window's top for as long as its rack reaches there. */
    private void heading(int rack, boolean centred) {
        Area slots = slots(rack);
        String name = nameOf(rack);
        int width = cells.pixels().widthOf(name, cells.font());
        int padding = camera.layout().padding();
        int top = slots.y() - padding - cells.line() - 1;
        if (top < 0 && slots.bottom() > 2 * cells.line()) {
            top = 0;
            cells.pixels()
                    .fill(
                            slots.x() - padding,
                            0,
                            Math.max(width, camera.layout().pitch()),
                            cells.line(),
                            cells.theme().surface());
        }
        cells.pixels()
                .write(
                        name,
                        cells.font(),
                        slots.x() + (centred ? (slots.width() - width) / 2 : 0),
                        top + cells.line() / 2,
                        cells.theme().muted());
    }

    private void numbers(int rack) {
        int height = camera.layout().slotHeight();
        int every = height >= cells.line() ? 1 : 5 * height >= cells.line() ? 5 : 0;
        Area slots = slots(rack);
        int first = camera.layout().floor().racks().get(rack).firstSlot();
        for (int level = 0; every > 0 && level < slots.height() / height; level++) {
            if ((first + level) % every == 0 || (level == 0 && 4 * height >= cells.line())) {
                String number = Integer.toString(first + level);
                int x = slots.x()
                        - camera.layout().padding()
                        - 4
                        - cells.pixels().widthOf(number, cells.font());
                cells.pixels()
                        .write(
                                number,
                                cells.font(),
                                x,
                                slots.bottom() - level * height - height / 2 - 1,
                                cells.theme().muted());
            }
        }
    }

    private String nameOf(int rack) {
        String name = Words.oneLine(camera.layout().floor().racks().get(rack).name());
        return name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + "…" : name;
    }

    private Area slots(int rack) {
        return camera.layout()
                .slots(rack)
                .moved(-camera.view().x(), -camera.view().y());
    }
}
