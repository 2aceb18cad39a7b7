package org.batchdeck.connector.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.batchdeck.connector.model.JobState;
import org.junit.jupiter.api.Test;

class TableFormatTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Table TABLE = Table.ofValues(
            List.of(
                    new Column("name", "", Unit.TEXT),
                    new Column("hours", "", Unit.HOURS),
                    new Column("start", "", Unit.TIME),
                    new Column("state", "", Unit.STATE)),
            List.of(
                    Arrays.asList("=1+1", 12_000_000.0, Instant.parse("2026-03-10T08:00:00Z"), JobState.OUT_OF_MEMORY),
                    Arrays.asList("a,\n\u001b[2J", -0.25, null, null)));

    @Test
    void jsonHasExactTextPlainNumbersAndNullForUnknown() {
        assertThat(TableFormat.JSON.text(TABLE, BERLIN)).isEqualTo("""
                [{"name":"=1+1","hours":12000000,"start":"2026-03-10T09:00:00+01:00","state":"out-of-memory"},\
                {"name":"a,\\n\\u001B[2J","hours":-0.25,"start":null,"state":null}]
                """);
    }

    @Test
    void csvKeepsAFormulaAsTextAndANegativeNumberAsANumber() {
        assertThat(TableFormat.CSV.text(TABLE, BERLIN))
                .isEqualTo(
                        "name,hours,start,state\n'=1+1,12000000,2026-03-10T09:00:00+01:00,out-of-memory\n\"a,\n\u001b[2J\",-0.25,,\n");
    }

    @Test
    void aNameCanNeitherBreakARowNorDriveTheTerminal() {
        assertThat(TableFormat.TABLE.text(TABLE, BERLIN).lines())
                .containsExactly(
                        "NAME                  HOURS  START                STATE",
                        "=1+1           12,000,000.0  2026-03-10 09:00:00  out-of-memory",
                        "a,\\n\\u001b[2J          -0.3  –                    –");
    }
}
