package org.batchdeck.statistics.internal.graph;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.recording.Window;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.sampling.Gauge;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code sampled}: the queues and hosts of the graph tree. */
@Component
public final class SubjectsDataset implements Dataset {
    public static final String ID = "sampled";

    private static final List<Field<Row>> FIELDS = List.of(
            Field.of("name", "Name", Unit.TEXT, Row::name),
            Field.of("scope", "Scope", Unit.TEXT, row -> Words.id(row.scope.name())),
            Field.of("head", "Head node", Unit.FLAG, Row::head));

    private final Samples samples;

    public record Row(Scope scope, String name, boolean head) {}

    @Activate
    public SubjectsDataset(@Reference Samples samples) {
        this.samples = samples;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The queues and hosts that have ever been sampled; of the hosts, the head node comes first.";
    }

    @Override
    public Table read(Request request) {
        if (!request.period().equals(Period.ALL)) {
            throw Fault.badInput("The dataset " + ID + " covers all history, and takes no period.");
        }
        Cluster cluster = request.onlyCluster();
        Samples.Answer marked = samples.read(request, Scope.HOST, List.of(), List.of(Gauge.HEAD.id()), Window.WHOLE);
        Set<String> heads = marked.points().stream().map(Point::subject).collect(Collectors.toSet());
        Stream<Row> queues =
                samples.subjects(cluster, Scope.QUEUE).stream().map(name -> new Row(Scope.QUEUE, name, false));
        Stream<Row> hosts = samples.subjects(cluster, Scope.HOST).stream()
                .map(name -> new Row(Scope.HOST, name, heads.contains(name)))
                .sorted(Comparator.comparing(row -> !row.head));
        return Table.of(FIELDS, Stream.concat(queues, hosts).toList()).noting(marked.notices());
    }
}
