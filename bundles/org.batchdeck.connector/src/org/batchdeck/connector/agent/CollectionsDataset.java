package org.batchdeck.connector.agent;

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
import org.batchdeck.connector.task.Run;
import org.batchdeck.connector.task.Runs;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code collections}. */
@Component(service = Dataset.class)
public final class CollectionsDataset extends LiveDataset<Run> {
    private final Documents documents;

    @Activate
    public CollectionsDataset(@Reference Documents documents) {
        this.documents = documents;
    }

    @Override
    public String id() {
        return "collections";
    }

    @Override
    public String description() {
        return "Recent runs of the collector and other tasks, with their times and failures, newest first.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of();
    }

    @Override
    protected List<Field<Run>> fields() {
        return List.of(
                Field.of("time", "Time", Unit.TIME, Run::time),
                Field.of("task", "Task", Unit.TEXT, Run::task),
                Field.of("runner", "Run by", Unit.TEXT, Run::runner),
                Field.of("seconds", "Seconds", Unit.NUMBER, Run::seconds),
                Field.of("records", "Records", Unit.COUNT, Run::records),
                Field.of("outcome", "Outcome", Unit.TEXT, Run::outcome),
                Field.of("failure", "Failure", Unit.TEXT, Run::failure));
    }

    @Override
    protected List<Run> rows(Snapshot snapshot, Request oneCluster) {
        Cluster cluster = oneCluster.onlyCluster();
        cluster.upstream().catchUp();
        return Runs.of(documents, cluster).read().all().stream()
                .sorted(Comparator.comparing(Run::time).reversed())
                .toList();
    }
}
