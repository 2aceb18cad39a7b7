package org.batchdeck.connector.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NarrowingTest {
    @Test
    void onlyWhatEveryPassingRowMustHaveNarrows() {
        Narrowing narrowing =
                new Narrowing("user:ana,\"b*\" -account:x qos!=y group:g* name:? id>5 word", ZoneOffset.UTC);

        assertThat(narrowing.valuesOf("user")).containsExactly("ana", "b*");
        assertThat(Stream.of("account", "qos", "group", "name", "id").map(narrowing::valuesOf))
                .containsOnly(List.of());
    }

    @Test
    void theTightestBoundOnATimeHolds() {
        Narrowing narrowing =
                new Narrowing("end>2026-01 end>=2026-03 -end>2026-05 end<2026-02,2026-09", ZoneOffset.UTC);

        assertThat(narrowing.earliest("end")).contains(Instant.parse("2026-03-01T00:00:00Z"));
        assertThat(narrowing.latest("end")).isEmpty();
    }
}
