package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobState;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ListingTest extends StoreFixture {
    private final Draft march = Draft.ran("7_1", "03-10T08:00", "03-10T09:00").with(it -> {
        it.name = "o'brien";
        it.memory = 5L << 30;
        it.cpu = 12.5;
        it.backfilled = true;
    });

    @BeforeEach
    void load() {
        try (Store.Batch batch = store.begin("alpha")) {
            Stream.of(
                            march,
                            Draft.ran("7_2", "03-31T23:00", "04-01T00:00"),
                            Draft.ran("71", "01-05T00:00", "05-01T00:00").state(JobState.NODE_FAIL))
                    .forEach(draft -> batch.add(draft.attempt()));
            batch.commitImport(List.of("log"));
        }
    }

    @Test
    void anAttemptComesBackAsItWentIn() {
        assertThat(store.attempts("alpha", search(null, List.of(), Map.of(Dimension.NAME, List.of("o'brien")), 9)))
                .containsExactly(march.attempt());
    }

    @Test
    void theLatestComeFirstAcrossMonthsAndTheLimitCountsOnlyWhatPassesTheSieve() {
        UnaryOperator<List<Attempt>> tasks =
                all -> all.stream().filter(one -> one.id().contains("_")).toList();

        assertThat(ids(search(null, List.of(), Map.of(), 9))).containsExactly("71", "7_2", "7_1");
        assertThat(ids(new AttemptSearch(null, null, null, List.of(), Map.of(), tasks, 1)))
                .containsExactly("7_2");
    }

    @Test
    void anArraysIdFindsItsTasksAndAnEndBoundHoldsItsOwnSecond() {
        assertThat(ids(search(null, List.of("7"), Map.of(), 9))).containsExactly("7_2", "7_1");
        assertThat(ids(search(Draft.at("04-01T00:00"), List.of(), Map.of(), 9))).containsExactly("7_2", "7_1");
        assertThat(ids(search(null, List.of(), Map.of(Dimension.STATE, List.of("node-fail")), 9)))
                .containsExactly("71");
    }

    private List<String> ids(AttemptSearch search) {
        return store.attempts("alpha", search).stream().map(Attempt::id).toList();
    }

    private static AttemptSearch search(
            Instant until, List<String> ids, Map<Dimension, List<String>> among, int limit) {
        return new AttemptSearch(null, until, null, ids, among, all -> all, limit);
    }
}
