package org.batchdeck.policies.internal.priority;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.JobPriority;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code priority}: one job's terms. It has no rows for a job that the scheduler does not rank. */
@Component(service = Dataset.class)
public final class TermsDataset extends LiveDataset<TermsDataset.Row> {
    public static final String ID = "priority";
    public static final Parameter JOB = new Parameter("id", "The job's id.", "", List.of());

    /** @param waiter the job where it stands highest */
    public record Row(Waiter waiter, int waiting, JobPriority.Term term, Weights weights) {}

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Each subcomponent of one waiting job's priority: its value, weights and points.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(JOB);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.PRIORITIES, Part.POLICY);
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        String id = JOB.in(oneCluster).strip();
        if (id.isEmpty()) {
            throw Fault.badInput("Name the job with --set id=ID.");
        }
        List<Waiter> queue = Waiter.in(snapshot);
        Weights weights = Weights.of(oneCluster.onlyCluster(), snapshot.get(Part.POLICY));
        return queue.stream()
                .filter(one -> one.id().equals(id))
                .limit(1)
                .flatMap(one -> one.priority().terms().stream().map(term -> new Row(one, queue.size(), term, weights)))
                .sorted(Comparator.comparingDouble(row -> -Math.abs(row.term.points())))
                .toList();
    }

    @Override
    protected List<Field<Row>> fields() {
        return fields(new Points(0));
    }

    @Override
    protected List<Field<Row>> fields(List<Row> rows, Request request) {
        return fields(Points.suiting(rows.stream().map(Row::waiter).toList()));
    }

    private static List<Field<Row>> fields(Points points) {
        return List.of(
                Field.of(
                        "term",
                        "Subcomponent",
                        Unit.TEXT,
                        row -> new Ingredient(row.term.component(), row.term.name()).label()),
                Field.of("value", "Value", Unit.DECIMAL, row -> plain(row.term.value())),
                Field.of("weight", "Weight", Unit.DECIMAL, row -> plain(row.weights.weight(row.term.own()))),
                Field.of(
                        "component-weight",
                        "Component's weight",
                        Unit.DECIMAL,
                        row -> plain(row.weights.weight(row.term.ofComponent()))),
                Field.of("points", "Points", Unit.DECIMAL, row -> points.of(row.term.points())),
                Field.of("part", "Part", Unit.RATIO, row -> row.waiter.fractionOf(row.term.points())));
    }

    private static @Nullable BigDecimal plain(@Nullable Double value) {
        return value != null && new Points(6).of(value) instanceof BigDecimal known
                ? new BigDecimal(known.stripTrailingZeros().toPlainString())
                : null;
    }
}
