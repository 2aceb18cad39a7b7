package org.batchdeck.diagnostics.internal.explain;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code job-explanation}. */
@Component(service = Dataset.class)
public final class ExplanationDataset implements Dataset {
    private static final Parameter JOB = new Parameter("id", "The job's id.", "", List.of());

    private final Explainer explainer;

    @Activate
    public ExplanationDataset(@Reference Explainer explainer) {
        this.explainer = explainer;
    }

    static Table table(Explainer.Explanation told) {
        List<Line> lines = told.lines();
        List<Field<Integer>> fields = List.of(
                Field.<Integer>of("line", "Line", Unit.COUNT, at -> at + 1).notAdditive(),
                Field.of("id", "Job", Unit.TEXT, at -> told.job()),
                Field.of("state", "State", Unit.STATE, at -> told.state()),
                Field.of(
                        "topic",
                        "Topic",
                        Unit.TEXT,
                        at -> Words.id(lines.get(at).topic().name())),
                Field.of(
                        "cause",
                        "Cause",
                        Unit.TEXT,
                        at -> Optional.ofNullable(lines.get(at).cause())
                                .map(kind -> Words.id(kind.name()))
                                .orElse(null)),
                Field.of("text", "Explanation", Unit.TEXT, at -> lines.get(at).text()));
        return Table.of(fields, IntStream.range(0, lines.size()).boxed().toList())
                .noting(told.notices());
    }

    @Override
    public String id() {
        return "job-explanation";
    }

    @Override
    public String description() {
        return "Why one job waits, or why it failed, with a row for each statement.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(JOB);
    }

    @Override
    public Set<Part<?>> parts() {
        return Explainer.PARTS;
    }

    @Override
    public Table read(Request request) {
        if (JOB.in(request).isBlank()) {
            throw Fault.badInput("Name the job, as in --set id=812.");
        }
        return table(explainer.explain(request.onlyCluster(), JOB.in(request).strip(), null, request.zone()));
    }
}
