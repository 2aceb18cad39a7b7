package org.batchdeck.connector.store.internal;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.history.Store;

/** One cluster in a store, with short ways to fill it and to ask about it. */
record Site(Store store, String cluster) {
    Import load(Draft... log) {
        return load(List.of(log));
    }

    Import load(List<Draft> log) {
        try (Store.Batch batch = staged(log)) {
            return batch.commitImport(List.of("sacct.txt"));
        }
    }

    void collect(String from, String until, Integer cores, Draft... attempts) {
        try (Store.Batch batch = staged(List.of(attempts))) {
            batch.commitCollection(new Session.Collected(Draft.at(from), Draft.at(until), cores));
        }
    }

    Store.Batch staged(List<Draft> log) {
        Store.Batch batch = store.begin(cluster);
        log.forEach(draft -> batch.add(draft.attempt()));
        return batch;
    }

    void undo(Import made) {
        store.undo(cluster, made.id());
    }

    /** Jobs and core-seconds. */
    List<Object> usage() {
        return totals(Metric.JOBS, Metric.CORE_SECONDS);
    }

    List<Object> totals(Metric... metrics) {
        return totals(Period.ALL, metrics);
    }

    List<Object> totals(Period period, Metric... metrics) {
        List<List<Object>> rows = ask(new Question(List.of(metrics), List.of(), null, period, ZoneOffset.UTC));
        if (rows.size() != 1) {
            throw new AssertionError("A total is one row, not " + rows);
        }
        return rows.getFirst();
    }

    List<List<Object>> by(Dimension dimension, Metric... metrics) {
        return ask(new Question(List.of(metrics), List.of(dimension), null, Period.ALL, ZoneOffset.UTC));
    }

    List<List<Object>> every(Step step, Period period, Metric... metrics) {
        return ask(new Question(List.of(metrics), List.of(), step, period, ZoneOffset.UTC));
    }

    List<List<Object>> ask(Question question) {
        return rows(store.answer(List.of(cluster), question));
    }

    static List<List<Object>> rows(Table table) {
        return IntStream.range(0, table.size())
                .mapToObj(row -> IntStream.range(0, table.columns().size())
                        .mapToObj(column -> table.value(row, column))
                        .toList())
                .toList();
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static Period period(String from, String to) {
        return new Period(Draft.at(from), Draft.at(to));
    }
}
