package org.batchdeck.connector.dataset;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Part;

/** A named table over a set of clusters. Registered as a service, it appears in {@code batchdeck show} and in reports. */
public interface Dataset {
    /** Lower case with dashes. */
    String id();

    /** A sentence that says what its rows are. */
    String description();

    default List<Parameter> parameters() {
        return List.of();
    }

    /** The snapshot parts that it reads; none for a dataset of history, which takes a period instead. */
    default Set<Part<?>> parts() {
        return Set.of();
    }

    /** Useful choices of columns; the first is what people see unless they choose. None means all columns. */
    default List<Preset> presets() {
        return List.of();
    }

    /** Whether it has too many rows to give them all, and so must be read again for each {@link Request#filter}. */
    default boolean narrowsByFilter() {
        return false;
    }

    /** The dataset whose rows these are, if this only arranges them otherwise. They have its actions and its editor. */
    default String rowsOf() {
        return id();
    }

    /** The cards of an editor that shows this row. */
    default List<Preset> cardsOf(Table row) {
        return presets();
    }

    /** What some of its rows say of the clusters' health; empty for a dataset that does not tell. */
    default Optional<Health> health(Table rows) {
        return Optional.empty();
    }

    /** What an editor would show of one of its rows; empty when they have none. */
    default Optional<Subject> subjectOf(Table row) {
        return Optional.empty();
    }

    /**
     * Reads the rows. It may wait for a scheduler or the store, so the UI thread never calls it. The first column, with
     * {@code cluster} if there is one, tells the rows apart.
     *
     * @throws Fault when there are no rows to be had
     */
    Table read(Request request);
}
