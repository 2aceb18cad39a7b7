package org.batchdeck.diagnostics.internal.trigger;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code trigger-firings}. */
@Component(service = Dataset.class)
public final class FiringsDataset extends LiveDataset<Firing> {
    public static final String ID = "trigger-firings";
    private final Documents documents;

    @Activate
    public FiringsDataset(@Reference Documents documents) {
        this.documents = documents;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Each trigger's recent firings with their output, latest first.";
    }

    /** So that it is read again at each poll. */
    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.SCHEDULER);
    }

    @Override
    protected Set<Part<?>> noticed() {
        return Set.of();
    }

    @Override
    protected List<Field<Firing>> fields() {
        return List.of(
                Field.of("id", "Firing", Unit.TEXT, Firing::id),
                Field.<Firing>of("trigger", "Trigger", Unit.TEXT, Firing::trigger)
                        .leadingTo(TriggersDataset.ID, "name"),
                Field.of("subject", "Subject", Unit.TEXT, Firing::subject),
                Field.of("state", "State", Unit.STATE, Firing::state),
                Field.of("expected", "Expected", Unit.TIME, Firing::expected),
                Field.of("actual", "Actual", Unit.TIME, Firing::actual),
                Field.of("output", "Output", Unit.TEXT, Firing::output));
    }

    @Override
    protected List<Firing> rows(Snapshot snapshot, Request oneCluster) {
        Cluster cluster = oneCluster.onlyCluster();
        cluster.upstream().catchUp();
        return Journal.of(documents, cluster).read().firings().stream()
                .sorted(Comparator.comparing(Firing::expected))
                .toList()
                .reversed();
    }
}
