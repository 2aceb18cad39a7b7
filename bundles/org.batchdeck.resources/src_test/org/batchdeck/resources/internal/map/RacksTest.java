package org.batchdeck.resources.internal.map;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.resources.internal.map.Racks.Place;
import org.junit.jupiter.api.Test;

class RacksTest {
    private static final Notes NONE = new Notes(Map.of());

    @Test
    void aNameGivesRackAndSlot() {
        Map.of(
                        "r12n03",
                        new Place("r12", 3, 1),
                        "c1-14.hpc2.example.org",
                        new Place("c1", 14, 1),
                        "node0417",
                        new Place("node401-440", 17, 1),
                        "node40",
                        new Place("node1-40", 40, 1),
                        "n0",
                        new Place("n1-40", 0, 1),
                        "compute-0-7-ib",
                        new Place("compute-0", 7, 1),
                        "a100-041",
                        new Place("a100-41-80", 1, 1),
                        "x1000c2s3b1n0",
                        new Place("x1000c2", 15, 1),
                        "login",
                        new Place("login", 1, 1),
                        "n12345678901",
                        new Place("n12345678901", 1, 1))
                .forEach((name, place) ->
                        assertThat(Racks.of(name, NONE)).as(name).isEqualTo(place));
    }

    @Test
    void eachNoteReplacesItsOwnPart() {
        Notes notes = new Notes(
                Map.of("r1n5", Map.of("rack", "Hall B", "size", "2"), "r1n6", Map.of("slot", "30", "size", "many")));
        assertThat(Racks.of("r1n5", notes)).isEqualTo(new Place("Hall B", 5, 2));
        assertThat(Racks.of("r1n6", notes)).isEqualTo(new Place("r1", 30, 1));
    }
}
