package org.batchdeck.ui.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.junit.jupiter.api.Test;

class TreeTest {
    private static final Arrangement PLAIN = new Arrangement("", List.of(), "", "", Set.of());
    private static final Table TREE = Table.of(
            List.of(
                    Field.<String>of("path", "", Unit.TEXT, path -> path).folding(),
                    Field.<String>of("name", "", Unit.TEXT, Column::leafOf)),
            Stream.concat(
                            Stream.of("root > b > bo", "root", "root > a", "root > b", "gone > orphan"),
                            IntStream.range(0, 40).mapToObj(n -> "root > a > u" + n))
                    .toList());

    @Test
    void aLargeTreeShowsItsTopAndUnfoldsByTheBranch() {
        assertThat(labels(PLAIN)).containsExactly("root", "a", "b", "orphan");
        Arrangement opened =
                PLAIN.toggled(Objects.requireNonNull(lines(PLAIN).branch(2)).toggle());
        assertThat(labels(opened)).containsExactly("root", "a", "b", "bo", "orphan");
        assertThat(labels(opened.sorted("-name"))).containsExactly("root", "b", "bo", "a", "orphan");
        assertThat(labels(PLAIN.unfolding(Tree.everything(PLAIN, true)))).hasSize(45);
        assertThat(labels(PLAIN.unfolding(Tree.everything(PLAIN, false)))).containsExactly("root", "orphan");
    }

    @Test
    void aFilterKeepsTheAncestorsOfWhatItFindsInSight() {
        Arrangement folded = PLAIN.unfolding(Tree.everything(PLAIN, false)).filtered("name:bo,u7");
        assertThat(labels(folded)).containsExactly("root", "a", "u7", "b", "bo");
        assertThat(Objects.requireNonNull(lines(folded).tree()).branches())
                .extracting(Tree.Branch::matches)
                .containsExactly(false, false, true, false, true);
    }

    @Test
    void aSelectedBranchStandsOnlyForItself() {
        PickedLines picked = new PickedLines();
        picked.pick(1);
        assertThat(lines(PLAIN).rowsOn(picked.all()).size()).isEqualTo(1);
    }

    private static Lines lines(Arrangement arrangement) {
        return Lines.of(TREE, arrangement, List.of(), ZoneOffset.UTC);
    }

    private static List<String> labels(Arrangement arrangement) {
        Lines lines = lines(arrangement);
        return IntStream.range(0, lines.size())
                .mapToObj(line -> String.valueOf(lines.value(line, 0)))
                .toList();
    }
}
