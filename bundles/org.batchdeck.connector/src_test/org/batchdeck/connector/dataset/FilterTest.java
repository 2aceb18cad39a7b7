package org.batchdeck.connector.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.JobState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTest {
    private static final Table JOBS = Table.ofValues(
            List.of(
                    new Column("id", "", Unit.TEXT),
                    new Column("user", "", Unit.TEXT),
                    new Column("state", "", Unit.STATE),
                    new Column("cores", "", Unit.COUNT),
                    new Column("memory", "", Unit.BYTES),
                    new Column("hosts", "", Unit.HOSTS),
                    new Column("queue", "", Unit.NAMES),
                    new Column("start", "", Unit.TIME)),
            List.of(
                    Arrays.asList(
                            "9",
                            "ana",
                            JobState.RUNNING,
                            128,
                            8L << 30,
                            "n[01-04]",
                            "batch",
                            Instant.parse("2026-03-10T08:00:00Z")),
                    Arrays.asList("10", "Ana", JobState.PENDING, 4, null, null, "batch,gpu", null),
                    Arrays.asList(
                            "11",
                            "bo b",
                            JobState.NODE_FAIL,
                            null,
                            1L << 30,
                            "n05",
                            "gpu",
                            Instant.parse("2026-03-12T08:00:00Z"))));

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "'';9 10 11",
                "user:ana;9",
                "user:a*;9 10",
                "ANA;9 10",
                "user:\"bo b\",ana;9 11",
                "state:Node-Fail;11",
                "-state:running;10 11",
                "state!=running;10 11",
                "cores>64;9",
                "cores<=128 user:Ana;10",
                "cores:0;''",
                "cores:?;11",
                "-memory:?;9 11",
                "memory>=8G;9",
                "hosts:n03;9",
                "hosts:n[04,05];9 11",
                "hosts:n0*;9 11",
                "queue:gpu;10 11",
                "start>2026-03-11;11",
                "id>9;10 11",
                "user:\"a*\";''"
            })
    void picksTheRowsThatEveryTermHoldsFor(String filter, String ids) {
        assertThat(ids(Filter.apply(filter, JOBS, ZoneOffset.UTC))).isEqualTo(ids);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "colour:red;no column \"colour\"",
                "cores>many;not a number",
                "user:;no value",
                "user:\"ana;never closed",
                "memory>4X;not a size"
            })
    void saysWhatIsWrongWithAFilter(String filter, String complaint) {
        assertThatThrownBy(() -> Filter.apply(filter, JOBS, ZoneOffset.UTC))
                .isInstanceOf(Fault.class)
                .hasMessageContaining(complaint);
    }

    @Property(seed = "4")
    void aLinkFindsExactlyItsValue(
            @ForAll @Chars({'a', '"', '\\', ',', ' ', '*', '?', '-', ':', '\n', 'n', '['}) @StringLength(max = 6)
                    String name) {
        Column column = new Column("name", "", Unit.TEXT).leadingTo("jobs", "name");
        Table names = Table.ofValues(
                List.of(column), List.of(List.of(name), List.of(name + "a"), Arrays.asList((Object) null)));
        Table found = Filter.apply(column.link(name).orElseThrow().filter(), names, ZoneOffset.UTC);
        assertThat(found.size()).isEqualTo(1);
        assertThat(found.value(0, 0)).isEqualTo(name);
    }

    @Property(seed = "5", tries = 1000)
    void anyTextGivesRowsOrAFault(
            @ForAll
                    @Chars({'i', 'd', '"', '\\', ',', ' ', '*', '-', ':', '>', '=', '[', '\u2003'})
                    @StringLength(max = 8)
                    String text) {
        try {
            assertThat(Filter.apply(text, JOBS, ZoneOffset.UTC).size()).isBetween(0, 3);
        } catch (Fault fault) {
            assertThat(fault.isBadInput()).isTrue();
        }
    }

    @Test
    void unknownValuesSortLastInBothDirections() {
        assertThat(ids(Sorting.parse("cores").apply(JOBS))).isEqualTo("10 9 11");
        assertThat(ids(Sorting.parse("-cores").apply(JOBS))).isEqualTo("9 10 11");
        assertThat(ids(Sorting.parse("-id").apply(JOBS))).isEqualTo("11 10 9");
    }

    private static String ids(Table table) {
        return IntStream.range(0, table.size())
                .mapToObj(row -> (String) table.value(row, "id"))
                .collect(Collectors.joining(" "));
    }
}
