package org.batchdeck.resources.internal.occupancy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.recording.Window;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code core-usage}. */
@Component(service = Dataset.class)
public final class CoreUsageDataset implements Dataset {
    public static final String ID = "core-usage";
    public static final Parameter QUEUE =
            new Parameter("queue", "A queue; by default the whole cluster.", "", List.of());

    private static final List<Field<CoreUsage.Step>> FIELDS = List.of(
            Field.of("from", "From", Unit.TIME, CoreUsage.Step::from),
            Field.of("to", "To", Unit.TIME, CoreUsage.Step::to),
            Field.of("future", "Future", Unit.FLAG, CoreUsage.Step::future),
            Field.of("in-service", "In service", Unit.NUMBER, CoreUsage.Step::inService),
            Field.of("jobs", "Jobs", Unit.NUMBER, CoreUsage.Step::jobs),
            Field.of("planned", "Planned jobs", Unit.NUMBER, CoreUsage.Step::planned),
            Field.of("reservations", "Reservations, unused", Unit.NUMBER, CoreUsage.Step::reservations),
            Field.of("available", "Available", Unit.NUMBER, CoreUsage.Step::available),
            Field.of("maintenance", "Maintenance", Unit.NUMBER, CoreUsage.Step::maintenance));

    private final Occupancies occupancies;
    private final Samples samples;

    @Activate
    public CoreUsageDataset(@Reference Occupancies occupancies, @Reference Samples samples) {
        this.occupancies = occupancies;
        this.samples = samples;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Cores with jobs, in reservations and available, over time and into the future; by default from a day ago to two days ahead.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(QUEUE, Window.STEP);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.NODES, Part.JOBS, Part.RESERVATIONS, Part.QUEUES);
    }

    @Override
    public Table read(Request request) {
        Cluster cluster = request.onlyCluster();
        String name = QUEUE.in(request);
        Queue queue = name.isEmpty()
                ? null
                : Words.choose("queue", name, cluster.snapshot(parts()).get(Part.QUEUES), Queue::name);
        Occupancy all = occupancies.read(request);
        Window window = new Window(Instant.ofEpochSecond(all.from()), Instant.ofEpochSecond(all.to()), null)
                .cut(Window.STEP.in(request));
        window.requireRoomFor(FIELDS.size());
        Duration step = window.step();
        Samples.Answer recorded = all.from() >= all.now()
                ? new Samples.Answer(List.of(), List.of())
                : samples.read(
                        new Request(
                                request.clusters(),
                                new Period(window.from(), Instant.ofEpochSecond(Math.min(all.to(), all.now()))),
                                request.zone(),
                                Map.of()),
                        queue == null ? Scope.CLUSTER : Scope.QUEUE,
                        queue == null ? List.of() : List.of(name),
                        List.of("cores-in-service"),
                        step == null ? Window.WHOLE : step.toSeconds() + "s");
        LongStream round = step == null
                ? LongStream.empty()
                : LongStream.rangeClosed(all.from() / step.toSeconds(), all.to() / step.toSeconds())
                        .map(index -> index * step.toSeconds());
        long[] edges = LongStream.concat(round, LongStream.of(all.from(), all.knownFrom(), all.now(), all.to()))
                .filter(edge -> edge >= all.from() && edge <= all.to())
                .distinct()
                .sorted()
                .toArray();
        return Table.of(FIELDS, new CoreUsage(all, queue, edges).steps(recorded.points()))
                .noting(all.notices())
                .noting(recorded.notices());
    }
}
