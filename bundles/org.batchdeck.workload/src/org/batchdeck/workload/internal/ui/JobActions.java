package org.batchdeck.workload.internal.ui;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.workload.internal.JobChoice;
import org.batchdeck.workload.internal.JobsDataset;
import org.batchdeck.workload.internal.metrics.ui.IntervalDialog;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What the Jobs table offers for its selection. */
@Component
public final class JobActions implements RowActions {
    private static final List<JobVerb> PLAIN = List.of(
            JobVerb.HOLD,
            JobVerb.RELEASE,
            JobVerb.RUN_NEXT,
            JobVerb.SUSPEND,
            JobVerb.RESUME,
            JobVerb.REQUEUE,
            JobVerb.CANCEL);

    private static final Map<JobVerb, FormField> SETTINGS = new EnumMap<>(Map.of(
            JobVerb.SET_PRIORITY,
                    field(JobVerb.SET_PRIORITY, "Priority", "A whole number in the scheduler's own range."),
            JobVerb.SET_LIMIT, field(JobVerb.SET_LIMIT, "Time limit", "Such as 90m, 2d, 1-12:00:00 or unlimited."),
            JobVerb.SET_QOS, field(JobVerb.SET_QOS, "QoS", "Of pending jobs."),
            JobVerb.SET_QUEUE, field(JobVerb.SET_QUEUE, "Queue", "Of pending jobs."),
            JobVerb.SET_COMMENT, field(JobVerb.SET_COMMENT, "Comment", "Any text.")));

    private static final Map<JobVerb, FormField> RESIZING = new EnumMap<>(Map.of(
            JobVerb.ADD_NODES, field(JobVerb.ADD_NODES, "Add Nodes", "How many more."),
            JobVerb.RELEASE_NODES,
                    field(JobVerb.RELEASE_NODES, "Release Nodes", "Which of its nodes, such as n[03-04].")));

    private final Changes changes;
    private final Documents documents;

    @Activate
    public JobActions(@Reference Changes changes, @Reference Documents documents) {
        this.documents = documents;
        this.changes = changes;
    }

    @Override
    public String dataset() {
        return JobsDataset.ID;
    }

    /** Only what would change one of the jobs is offered; what the connection cannot do is offered disabled. */
    @Override
    public List<Offer> on(Table rows, Desk desk) {
        Cluster cluster = desk.cluster();
        ChangeDialog dialog = new ChangeDialog(desk, changes, cluster);
        Predicate<JobVerb> useful = verb -> IntStream.range(0, rows.size())
                .anyMatch(row -> verb.wouldChange(((JobsDataset.Row) rows.source(row)).job()));
        List<Offer> offers = new ArrayList<>();
        PLAIN.stream()
                .filter(useful)
                .forEach(verb -> offers.add(new Offer(
                        verb.phrase(),
                        whyNot(cluster, verb),
                        shell -> dialog.open(shell, JobAction.of(verb, JobChoice.idsOf(rows), "")))));
        if (useful.test(JobVerb.SIGNAL)) {
            FormField signal = field(JobVerb.SIGNAL, "Signal", "By its name.")
                    .offering(List.of("USR1", "USR2", "INT", "TERM", "HUP"))
                    .mandatory();
            offers.add(new Offer(
                    "Signal…",
                    whyNot(cluster, JobVerb.SIGNAL),
                    shell -> ask(
                            shell,
                            dialog,
                            rows,
                            "Signal",
                            "The jobs decide what it does.",
                            Map.of(JobVerb.SIGNAL, signal))));
        }
        if (rows.size() == 1) {
            RESIZING.forEach((verb, field) -> {
                if (useful.test(verb)) {
                    offers.add(new Offer(
                            field.label() + "…",
                            whyNot(cluster, verb),
                            shell -> ask(
                                    shell,
                                    dialog,
                                    rows,
                                    verb.phrase(),
                                    "It goes on running.",
                                    Map.of(verb, field.mandatory()))));
                }
            });
        }
        Map<JobVerb, FormField> settable = new EnumMap<>(SETTINGS);
        settable.keySet().removeIf(verb -> whyNot(cluster, verb) != null || !useful.test(verb));
        String fixed = settable.isEmpty()
                ? Objects.requireNonNullElse(whyNot(cluster, JobVerb.SET_LIMIT), "These jobs have ended.")
                : null;
        offers.add(new Offer(
                "Modify…",
                fixed,
                shell -> ask(shell, dialog, rows, "Modify", "A field left empty stays as it is.", settable)));
        if (useful.test(JobVerb.CANCEL)) {
            offers.add(new Offer(
                    "Sample Every…",
                    whyNot(cluster, JobVerb.CANCEL),
                    shell -> IntervalDialog.open(shell, dialog, documents, JobChoice.idsOf(rows))));
        }
        return offers;
    }

    private static void ask(
            Shell shell, ChangeDialog dialog, Table rows, String verb, String purpose, Map<JobVerb, FormField> fields) {
        String title = verb + " " + (rows.size() == 1 ? "job " + rows.value(0, "id") : Words.count(rows.size(), "job"));
        FormDialog.open(
                shell,
                dialog.desk(),
                title,
                "On cluster " + dialog.cluster().name() + ". " + purpose,
                List.copyOf(fields.values()),
                "Continue",
                (values, progress) -> {
                    Map<JobVerb, String> typed = new EnumMap<>(JobVerb.class);
                    fields.forEach(
                            (one, field) -> values.optional(field.id()).ifPresent(value -> typed.put(one, value)));
                    return dialog.plan(JobAction.ofAll(typed, JobChoice.idsOf(rows)), progress);
                });
    }

    private static FormField field(JobVerb verb, String label, String help) {
        return FormField.of(FormField.Kind.TEXT, Words.id(verb.name()), label, help)
                .checkedBy(text -> JobAction.of(verb, List.of(), text));
    }

    private static @Nullable String whyNot(Cluster cluster, JobVerb verb) {
        return Changes.whyNot(cluster, verb.kind()).orElse(null);
    }
}
