package org.batchdeck.workload.internal.submit.ui;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.ui.form.Aid;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.batchdeck.workload.internal.JobsDataset;
import org.batchdeck.workload.internal.submit.ClusterPaths;
import org.batchdeck.workload.internal.submit.Entitlements;
import org.batchdeck.workload.internal.submit.Outlines;
import org.batchdeck.workload.internal.submit.Prospect;
import org.batchdeck.workload.internal.vacancy.Estimate;
import org.eclipse.swt.widgets.Shell;

/** The form for one cluster. Choosing another opens that one's, with what has been typed. */
public record SubmitForm(Shell window, Clusters clusters, Outlines outlines, ChangeDialog change) {
    private static final String CLUSTER = "cluster";

    /** A site may have these on by default, so "no" differs from saying nothing. */
    private static final Set<JobSetting> YES_OR_NO = Set.of(JobSetting.RESTARTABLE, JobSetting.PREEMPTIBLE);

    public void open(Map<JobSetting, String> typed) {
        change.desk().inBackground(window, clusters::names, names -> open(typed, names));
    }

    private void open(Map<JobSetting, String> typed, List<String> names) {
        Cluster cluster = change.cluster();
        List<FormField> fields = new ArrayList<>();
        fields.add(FormField.of(FormField.Kind.CHOICE, CLUSTER, "Cluster", "Where it is submitted.")
                .on(JobSetting.SCRIPT.description().section())
                .startingAs(cluster.name())
                .offering(names));
        Stream.of(JobSetting.values())
                .forEach(setting -> fields.add(field(setting).startingAs(typed.getOrDefault(setting, ""))));
        String purpose = Changes.whyNot(cluster, SubmitAction.KIND)
                .map(why -> "Nothing can be submitted. " + why)
                .orElse("To " + cluster.name() + ". What is left empty is for the script or the scheduler to settle.");
        FormDialog dialog = FormDialog.of(window, change.desk(), "Submit Job", purpose, fields);
        OutlineDialogs saved = new OutlineDialogs(dialog, outlines, change);
        dialog.beside("Outlines…", saved::choose)
                .beside("Save Outline…", saved::save)
                .whenSettled(JobSetting.USER.id(), () -> offer(dialog))
                .whenSettled(CLUSTER, () -> move(dialog))
                .open(
                        "Continue",
                        Map.of("Estimate", this::estimate),
                        (values, progress) ->
                                change.plan(List.of(SubmitAction.of(job(values))), progress, this::ending));
        offer(dialog);
    }

    private FormField field(JobSetting setting) {
        FormField field = FormField.of(
                setting, SubmitAction.KIND, change.cluster(), change.desk().zone());
        if (YES_OR_NO.contains(setting)) {
            return field.entered(FormField.Kind.CHOICE).offeringOrNone(List.of(ValueForm.YES, ValueForm.NO));
        }
        if (setting == JobSetting.SCRIPT) {
            boolean here = change.cluster().machine().isPresent()
                    && change.cluster().profile().ssh() == null;
            return field.entered(here ? FormField.Kind.FILE_TO_READ : FormField.Kind.TEXT)
                    .mandatory();
        }
        return Entitlements.SETTINGS.contains(setting) ? field.offeringOrNone(List.of()) : field;
    }

    private void offer(FormDialog dialog) {
        String user = dialog.values().text(JobSetting.USER.id());
        dialog.offer(() -> Entitlements.of(change.cluster(), JobSetting.USER.normal(user, now())).entrySet().stream()
                .collect(Collectors.toMap(
                        choices -> choices.getKey().id(),
                        choices -> Stream.concat(Stream.of(""), choices.getValue().stream())
                                .toList())));
    }

    private void move(FormDialog dialog) {
        String name = dialog.values().text(CLUSTER);
        change.desk().inBackground(dialog.shell(), () -> clusters.get(name), other -> {
            new SubmitForm(window, clusters, outlines, new ChangeDialog(change.desk(), change.changes(), other))
                    .open(dialog.values().typed(JobSetting.class));
            dialog.shell().close();
        });
    }

    private Aid.Advice estimate(FormValues values) {
        Prospect prospect =
                Prospect.of(change.cluster(), job(values), change.desk().zone());
        Table sizes = Table.of(Estimate.FIELDS, prospect.estimator().bySize(List.of()))
                .columns(List.of("cores", "start", "wait"));
        return Aid.Advice.saying(prospect.sentences(change.desk().zone()), sizes);
    }

    private Errand.Result ending(Outcome outcome, Errand.Result usual) {
        Outcome.Row row = outcome.rows().getFirst();
        if (!row.result().verdict().succeeded()) {
            return usual;
        }
        Errand show = (values, progress) -> {
            Link link = new Link(
                    JobsDataset.ID,
                    Filter.term(values.optional(JobSetting.ARRAY.id()).isPresent() ? "array" : "id", row.item()));
            return Errand.Result.closing(() -> {
                change.desk().show(change.cluster());
                Optional.ofNullable(change.desk().follower(link)).ifPresent(Runnable::run);
            });
        };
        List<String> report = new ArrayList<>(List.of(
                "Job " + row.item() + " has been submitted to "
                        + change.cluster().name() + ".",
                row.result().remark()));
        outcome.notices().forEach(notice -> report.add(notice.sentence()));
        return new Errand.Result(report, usual.effect(), Map.of("Show Job", show));
    }

    private Settings<JobSetting> job(FormValues values) {
        if (!values.text(CLUSTER).equals(change.cluster().name())) {
            throw Fault.failed(
                    "This form is still the one for " + change.cluster().name() + "; choose the cluster again.");
        }
        return ClusterPaths.resolve(Settings.typed(values.typed(JobSetting.class), now()), change.cluster(), null);
    }

    private ZonedDateTime now() {
        return ZonedDateTime.now(change.desk().zone());
    }
}
