package org.batchdeck.policies.internal.priority;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code priorities}. Its rows are {@link Waiter}s. */
@Component(service = Dataset.class)
public final class PrioritiesDataset extends LiveDataset<Waiter> {
    public static final String ID = "priorities";
    public static final Parameter AS = new Parameter(
            "as", "Points, or each one's part of the job's points.", "values", List.of("values", "percentages"));
    public static final Parameter BY =
            new Parameter("by", "What has a column.", "component", List.of("component", "subcomponent"));

    public static boolean inPercent(Request request) {
        return !AS.in(request).equals(AS.fallback());
    }

    public static boolean isFine(Request request) {
        return !BY.in(request).equals(BY.fallback());
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "How each waiting job's priority is made up, highest first.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(AS, BY);
    }

    @Override
    public Set<Part<?>> parts() {
        return Waiter.PARTS;
    }

    @Override
    protected List<Waiter> rows(Snapshot snapshot, Request oneCluster) {
        return Waiter.in(snapshot);
    }

    @Override
    protected List<Field<Waiter>> fields() {
        return List.of(
                Waiter.idField(one -> one),
                Field.<Waiter>of("rank", "Rank", Unit.COUNT, Waiter::rank).notAdditive(),
                Waiter.ownerField(Credential.USER, "User", one -> one),
                Waiter.ownerField(Credential.ACCOUNT, "Account", one -> one),
                Waiter.ownerField(Credential.QUEUE, "Queue", one -> one));
    }

    @Override
    protected List<Field<Waiter>> fields(List<Waiter> rows, Request request) {
        Points points = Points.suiting(rows);
        boolean percent = inPercent(request);
        List<Field<Waiter>> fields = new ArrayList<>(fields());
        fields.add(Field.of(
                "priority",
                "Priority",
                Unit.DECIMAL,
                row -> points.of(row.priority().total())));
        for (Ingredient part : Ingredient.of(rows, isFine(request))) {
            fields.add(
                    percent
                            ? Field.of(part.id(), part.label(), Unit.RATIO, part::fractionOf)
                            : Field.of(part.id(), part.label(), Unit.DECIMAL, row -> points.of(part.pointsOf(row))));
        }
        return fields;
    }
}
