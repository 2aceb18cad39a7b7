package org.batchdeck.ui.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.JobState;
import org.junit.jupiter.api.Test;

class LinesTest {
    private static final Arrangement PLAIN = new Arrangement("", List.of(), "", "", Set.of());
    private static final List<Column> COLUMNS = List.of(
            new Column("id", "", Unit.TEXT), new Column("user", "", Unit.TEXT), new Column("cores", "", Unit.COUNT));
    private static final Table JOBS =
            Table.ofValues(COLUMNS, List.of(List.of("1", "u2", 8), List.of("2", "u10", 2), List.of("3", "u2", 4)));

    private static final Table TASKS = Table.of(
            List.of(
                    Field.<String>of("id", "", Unit.TEXT, id -> id),
                    Field.<String>of(
                            "state", "", Unit.STATE, id -> id.equals("7_2") ? JobState.RUNNING : JobState.PENDING),
                    Field.<String>of("cores", "", Unit.COUNT, id -> 4),
                    Field.<String>of("array", "", Unit.TEXT, id -> id.contains("_") ? id.substring(0, 1) : null)
                            .folding()),
            List.of("7_1", "8", "7_2", "9_1", "7_3"));

    @Test
    void groupsStartFoldedAndKeepTheSortInside() {
        Arrangement grouped = PLAIN.sorted("cores").grouped("user");
        assertThat(keys(lines(JOBS, grouped))).containsExactly(List.of("u2"), List.of("u10"));
        assertThat(keys(lines(JOBS, grouped.toggled("u2")))).containsExactly(List.of("u2"), "3", "1", List.of("u10"));
    }

    @Test
    void aSelectedHeadingStandsForItsRows() {
        PickedLines picked = new PickedLines();
        picked.pick(0);
        assertThat(lines(JOBS, PLAIN.grouped("user")).rowsOn(picked.all()).size())
                .isEqualTo(2);
    }

    @Test
    void theSelectionFollowsItsRowsThroughARefresh() {
        PickedLines picked = new PickedLines();
        picked.pick(1);
        picked.extendTo(2);
        picked.follow(lines(JOBS, PLAIN), lines(JOBS.rows(new int[] {2, 0}), PLAIN));
        assertThat(picked.all().stream()).containsExactly(0);
        assertThat(picked.cursor()).isZero();
    }

    @Test
    void rememberedColumnsThatHaveGoneArePassedOver() {
        Lines lines = lines(
                JOBS, PLAIN.showing(List.of("gone", "cores")).sorted("gone").grouped("gone"));
        assertThat(lines.shownIds()).containsExactly("id", "cores");
        assertThat(keys(lines)).containsExactly("1", "2", "3");
    }

    @Test
    void aWrongFilterShowsNoRowsRatherThanAll() {
        Lines lines = lines(JOBS, PLAIN.filtered("cores>x"));
        assertThat(lines.size()).isZero();
        assertThat(lines.problem()).contains("not a number");
    }

    @Test
    void completesColumnsAndThenTheirValues() {
        assertThat(Completions.of("cores>1 -us", JOBS))
                .extracting(Completions.Completion::text)
                .containsExactly("cores>1 -user:");
        assertThat(Completions.of("user:", JOBS))
                .extracting(Completions.Completion::text)
                .containsExactly("user:u2", "user:u10");
        assertThat(Completions.of("user:u2,u1", JOBS))
                .extracting(Completions.Completion::text)
                .containsExactly("user:u2,u10");
    }

    @Test
    void anArraysTasksFoldIntoOneLineWhereTheFirstStood() {
        Lines lines = lines(TASKS, PLAIN);

        assertThat(keys(lines)).containsExactly(List.of("7"), "8", "9_1");
        assertThat(IntStream.range(0, 3)
                        .mapToObj(at -> lines.column(at).unit().format(lines.value(0, at), ZoneOffset.UTC)))
                .containsExactly("7 ×3", "1/3 running", "12");
        assertThat(keys(lines(TASKS, PLAIN.toggled("7"))))
                .containsExactly(List.of("7"), "7_1", "7_2", "7_3", "8", "9_1");
        assertThat(keys(lines(TASKS, PLAIN.grouped(Arrangement.FLAT))))
                .containsExactly("7_1", "8", "7_2", "9_1", "7_3");
    }

    @Test
    void aFoldStandsOnlyForTheTasksThatPassTheFilter() {
        PickedLines picked = new PickedLines();
        picked.pick(0);

        Table chosen = lines(TASKS, PLAIN.filtered("state:pending array:7")).rowsOn(picked.all());

        assertThat(IntStream.range(0, chosen.size()).mapToObj(row -> chosen.value(row, "id")))
                .containsExactly("7_1", "7_3");
    }

    private static Lines lines(Table table, Arrangement arrangement) {
        return Lines.of(table, arrangement, List.of(), ZoneOffset.UTC);
    }

    private static List<Object> keys(Lines lines) {
        return IntStream.range(0, lines.size()).mapToObj(lines::key).toList();
    }
}
