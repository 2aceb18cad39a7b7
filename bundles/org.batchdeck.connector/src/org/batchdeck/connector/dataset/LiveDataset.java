package org.batchdeck.connector.dataset;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;

/**
 * A dataset made from snapshots. Over several clusters it gains a {@code cluster} column, and one that cannot be read
 * becomes a notice rather than a failure.
 *
 * @param <T> the rows' type
 */
public abstract class LiveDataset<T> implements Dataset {

    protected abstract List<Field<T>> fields();

    /** For a dataset whose columns depend on its rows or its parameters. */
    protected List<Field<T>> fields(List<T> rows, Request request) {
        return fields();
    }

    /** @throws Fault when a part that the rows cannot do without is unknown */
    protected abstract List<T> rows(Snapshot snapshot, Request oneCluster);

    /** The parts whose troubles become notices. */
    protected Set<Part<?>> noticed() {
        return parts();
    }

    @Override
    public final Table read(Request request) {
        if (!request.period().equals(Period.ALL)) {
            throw Fault.badInput(
                    "The dataset " + id() + " shows one moment, and takes no period; --at chooses a past one.");
        }
        if (request.clusters().size() == 1) {
            Cluster cluster = request.clusters().getFirst();
            Snapshot snapshot = cluster.snapshot(parts());
            List<T> rows = rows(snapshot, request);
            return Table.of(inOwnWords(cluster, fields(rows, request)), rows)
                    .noting(cluster.notices(snapshot, noticed(), request.zone()));
        }
        record Placed<R>(String cluster, R row) {}

        List<Placed<T>> rows = new ArrayList<>();
        List<Notice> notices = new ArrayList<>();
        List<Fault> faults = new ArrayList<>();
        for (Cluster cluster : request.clusters()) {
            try {
                Snapshot snapshot = cluster.snapshot(parts());
                Request one = Request.of(cluster, request.zone()).with(request.settings());
                rows(snapshot, one).forEach(row -> rows.add(new Placed<>(cluster.name(), row)));
                notices.addAll(cluster.notices(snapshot, noticed(), request.zone()));
            } catch (Fault fault) {
                faults.add(fault);
                notices.add(new Notice(
                        Notice.Kind.PARTIAL, "The rows of " + cluster.name() + " are missing. " + fault.sentence()));
            }
        }
        if (faults.size() == request.clusters().size()) {
            throw faults.getFirst();
        }
        List<Field<Placed<T>>> fields = new ArrayList<>();
        fields.add(Field.of("cluster", "Cluster", Unit.TEXT, Placed::cluster));
        for (Field<T> field : fields(rows.stream().map(Placed::row).toList(), request)) {
            fields.add(new Field<>(field.column(), placed -> field.getter().get(placed.row())));
        }
        return Table.of(fields, rows).noting(notices);
    }

    /** With the headings that operators of this cluster's scheduler expect. */
    public static <T> List<Field<T>> inOwnWords(Cluster cluster, List<Field<T>> fields) {
        return cluster.driver()
                .map(driver -> fields.stream()
                        .map(field ->
                                field.labelled(driver.inOwnWords(field.column().label())))
                        .toList())
                .orElse(fields);
    }
}
