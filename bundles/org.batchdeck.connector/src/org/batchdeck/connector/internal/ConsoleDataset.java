package org.batchdeck.connector.internal;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.cluster.Journal;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code console}. */
@Component(service = Dataset.class)
public final class ConsoleDataset extends LiveDataset<Journal.Entry> {

    @Override
    public String id() {
        return "console";
    }

    @Override
    public String description() {
        return "The latest commands that this process ran, newest first.";
    }

    /** Watching any part has the view refreshed after each poll. */
    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.SCHEDULER);
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of("Summary", "time change command status seconds errors"));
    }

    @Override
    protected List<Field<Journal.Entry>> fields() {
        return List.of(
                Field.of("number", "Command", Unit.COUNT, Journal.Entry::number),
                Field.of("time", "Time", Unit.TIME, Journal.Entry::time),
                Field.of("change", "Change", Unit.FLAG, Journal.Entry::change),
                Field.of(
                        "command",
                        "Command line",
                        Unit.TEXT,
                        entry -> entry.brief().command()),
                Field.of("status", "Exit", Unit.COUNT, Journal.Entry::status),
                Field.of("seconds", "Seconds", Unit.NUMBER, Journal.Entry::seconds),
                Field.of("output", "Output", Unit.TEXT, entry -> entry.brief().out()),
                Field.of("errors", "Errors", Unit.TEXT, entry -> entry.brief().errors()));
    }

    @Override
    protected List<Journal.Entry> rows(Snapshot snapshot, Request oneCluster) {
        return oneCluster.clusters().getFirst().journal().entries();
    }
}
