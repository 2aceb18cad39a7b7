package org.batchdeck.resources.internal.map;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.text.Palette;
import org.junit.jupiter.api.Test;

class FloorTest {
    private static final Theme THEME = new Theme(Palette.LIGHT, 0xFFFFFF, 0xF0F0F0, 0xD0D0D0, 0, 0x606060);

    @Test
    void everyNodeHasACellOfItsOwnHoweverManyClaimItsSlot() {
        Random random = new Random(7);
        for (int round = 0; round < 40; round++) {
            List<Racks.Place> places = Stream.generate(() -> new Racks.Place(
                            "r" + random.nextInt(6),
                            random.nextInt(30) == 0 ? 999_999_999 : random.nextInt(12),
                            1 + random.nextInt(3)))
                    .limit(1 + random.nextInt(200))
                    .toList();
            Camera camera = Camera.fitting(new Floor(places, Comparator.naturalOrder()), 900, 500, 15)
                    .zoomed(random.nextInt(21) - 10, 450, 250);
            for (int node = 0; node < places.size(); node++) {
                Camera there = camera.revealing(node);
                Area cell = there.cell(node);
                assertThat(cell.width()).isPositive();
                assertThat(cell.meets(new Area(0, 0, 900, 500))).isTrue();
                assertThat(there.nodesIn(cell).stream()).containsExactly(node);
            }
        }
    }

    @Test
    void anyClusterFitsAndZoomingKeepsTheSpotUnderTheMouse() {
        for (int size : new int[] {0, 4, 500, 20_000}) {
            Camera camera = Camera.fitting(floor(size), 900, 480, 15);
            assertThat(camera.zoomed(1, 0, 0)
                            .nodesIn(new Area(-9000, -9000, 20_000, 20_000))
                            .cardinality())
                    .isEqualTo(size);
            assertThat(camera.layout().width()).isLessThanOrEqualTo(900);
            assertThat(camera.layout().height()).isLessThanOrEqualTo(480);
        }
        Camera near =
                Camera.fitting(floor(20_000), 900, 480, 15).zoomed(8, 450, 240).revealing(10_060);
        Area cell = near.cell(10_060);
        int x = cell.x() + cell.width() / 2;
        int y = cell.y() + cell.height() / 2;
        assertThat(near.zoomed(3, x, y).nodeAt(x, y)).isEqualTo(10_060);
    }

    @Test
    void keysMoveWithinARackAndAcross() {
        Floor floor = floor(45);
        assertThat(List.of(
                        floor.above(0, 1),
                        floor.above(0, -1),
                        floor.above(39, 1),
                        floor.beside(2, 1),
                        floor.beside(30, 1),
                        floor.beside(44, 1)))
                .containsExactly(1, 0, 39, 42, 44, 44);
    }

    @Test
    void statesDifferInShapeAsWellAsInColour() {
        Set<List<Boolean>> shapes = new HashSet<>();
        for (NodeState state : NodeState.values()) {
            Pixels pixels = new Pixels(22, 13, 1);
            new CellPainter(pixels, THEME, letter -> new Pixels.Glyph(0, 0, new byte[0]), 15)
                    .sample(new Area(0, 0, 22, 13), Shade.of(state), false, false);
            int[] colours = pixels.colours().array();
            shapes.add(IntStream.of(colours)
                    .mapToObj(colour -> colour == colours[23])
                    .toList());
        }
        assertThat(shapes).hasSameSizeAs(NodeState.values());
    }

    private static Floor floor(int size) {
        return new Floor(
                IntStream.range(0, size)
                        .mapToObj(node -> Racks.of("node" + (node + 1), new Notes(Map.of())))
                        .toList(),
                Comparator.naturalOrder());
    }
}
