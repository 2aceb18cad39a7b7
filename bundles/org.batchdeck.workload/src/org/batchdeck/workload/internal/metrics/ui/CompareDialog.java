package org.batchdeck.workload.internal.metrics.ui;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.JobMetrics;
import org.batchdeck.connector.usage.JobSeries;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.swt.widgets.Shell;

/** Asks for the run to compare a job with, and offers the latest of the same name and user. */
record CompareDialog(Desk desk, JobMetrics metrics, History history) {
    private static final int OFFERED = 15;
    private static final String JOB = "job";

    void open(Shell shell, JobSeries own, Consumer<String> chosen) {
        Cluster cluster = desk.cluster();
        desk.inBackground(
                shell,
                () -> siblings(Frozen.presentOf(cluster), own),
                ids -> FormDialog.open(
                        shell,
                        desk,
                        "Compare Job " + own.job(),
                        "The other run is drawn as if both had started together.",
                        List.of(FormField.of(
                                        FormField.Kind.TEXT,
                                        JOB,
                                        "With job",
                                        "Any job's id. The list has this user's latest runs of the same name.")
                                .offering(ids)
                                .mandatory()),
                        "Compare",
                        (values, progress) -> {
                            String id = values.text(JOB).strip();
                            if (id.equals(own.job())) {
                                throw Fault.badInput("That is this job; name another.");
                            }
                            if (metrics.read(cluster, JobMetrics.Query.of(id))
                                    .lines()
                                    .isEmpty()) {
                                throw Fault.badInput("Job " + Words.oneLine(id) + " has no samples.");
                            }
                            return Errand.Result.closing(() -> chosen.accept(id));
                        }));
    }

    private List<String> siblings(Cluster cluster, JobSeries own) {
        Attempt last = own.attempts().getLast();
        String name = last.name();
        String user = last.credentials().user();
        if (name == null || user == null) {
            return List.of();
        }
        UnaryOperator<List<Attempt>> sieve = some -> some.stream()
                .filter(one -> !one.id().equals(own.job())
                        && one.times().start() != null
                        && name.equals(one.name())
                        && user.equals(one.credentials().user()))
                .toList();
        return history
                .attempts(
                        cluster,
                        new AttemptSearch(
                                null,
                                null,
                                null,
                                List.of(),
                                Map.of(Dimension.NAME, List.of(name), Dimension.USER, List.of(user)),
                                sieve,
                                OFFERED))
                .stream()
                .map(Attempt::id)
                .distinct()
                .toList();
    }
}
