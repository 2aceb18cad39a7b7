package org.batchdeck.connector.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.NaturalOrder;
import org.junit.jupiter.api.Test;

class DimensionTest {

    private static final List<Long> AMOUNTS =
            Arrays.asList(null, 0L, 1L, 2L, 4L, 5L, 59L, 60L, 1024L, 1025L, 3599L, 3600L, 259_200L);

    private static List<Object> picked(String filter) {
        Table jobs = Table.of(
                List.of(
                        Field.<Long>of("cores", "Cores", Unit.COUNT, it -> it),
                        Field.<Long>of("run", "Run", Unit.SECONDS, it -> it)),
                AMOUNTS);
        Table kept = Filter.apply(filter, jobs, ZoneOffset.UTC);
        return IntStream.range(0, kept.size())
                .mapToObj(row -> kept.value(row, 0))
                .toList();
    }

    @Test
    void bucketsSortInTheirOrderAndTheirFiltersPickEachJobOnce() {
        for (Dimension dimension : List.of(Dimension.SIZE, Dimension.DURATION)) {
            List<String> labels =
                    dimension.buckets().stream().map(Bucket::label).toList();
            assertThat(labels).isSortedAccordingTo(NaturalOrder::compare);

            List<Object> all = new ArrayList<>(picked(dimension.filter(null)));
            labels.forEach(label -> all.addAll(picked(dimension.filter(label))));
            assertThat(all).isEqualTo(AMOUNTS);
        }
        assertThat(Dimension.SIZE.filter("5-16")).isEqualTo("cores>=5 cores<=16");
        assertThat(picked(Dimension.DURATION.filter("0:01-0:10"))).containsExactly(60L);
    }

    @Test
    void aCredentialLeadsToItsFinishedJobs() {
        assertThat(Dimension.USER.column().link("a b").map(link -> link.dataset() + " " + link.filter()))
                .contains("finished-jobs user:\"a b\"");
    }
}
