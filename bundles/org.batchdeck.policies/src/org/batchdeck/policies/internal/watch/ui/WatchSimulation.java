package org.batchdeck.policies.internal.watch.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.policies.internal.trial.TrialOrder;
import org.batchdeck.policies.internal.trial.Trials;
import org.batchdeck.policies.internal.watch.Show;
import org.batchdeck.policies.internal.watch.Stages;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.PeriodChoice;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** Policies &gt; Watch a Simulation. */
public final class WatchSimulation {
    private static final String TITLE = "Watch a Simulation";

    @Execute
    public void execute(Shell shell, Desk desk, Trials trials, Stages stages) {
        Cluster cluster = Frozen.presentOf(desk.cluster().origin());
        String log = TrialOrder.TRACE.id();
        String edit = TrialOrder.EDIT.id();
        List<FormField> fields = new ArrayList<>();
        fields.add(FormField.of(
                FormField.Kind.FILE_TO_READ,
                log,
                "Log",
                "Any log that can be imported. Empty is the history of " + cluster.name() + "."));
        PeriodChoice.Span.of(cluster.can(Capability.HISTORY) ? "-7d" : "", "")
                .fields(desk.zone())
                .forEach(field ->
                        fields.add(field.shownWhen(values -> values.text(log).isEmpty())));
        fields.add(FormField.of(
                FormField.Kind.TEXT, edit, "Settings", "Such as backfill=none;add-nodes=8. Empty changes nothing."));
        FormDialog.open(
                shell,
                desk,
                TITLE,
                "Every view shows past jobs as they run again in the simulator. Nothing is changed on " + cluster.name()
                        + ".",
                fields,
                "Watch",
                (values, progress) -> {
                    boolean isLog = !values.text(log).isEmpty();
                    return opening(
                            desk,
                            trials,
                            stages,
                            new Request(
                                    List.of(cluster),
                                    isLog
                                            ? Period.ALL
                                            : PeriodChoice.Span.of(values).period(desk.zone()),
                                    desk.zone(),
                                    Map.of(log, isLog ? values.path(log).toString() : "", edit, values.text(edit))));
                });
    }

    /** @param request as a trial's datasets take it */
    public static void open(Shell shell, Desk desk, Trials trials, Stages stages, Request request) {
        FormDialog.start(
                shell, desk, TITLE, "Reading the jobs…", (none, progress) -> opening(desk, trials, stages, request));
    }

    private static Errand.Result opening(Desk desk, Trials trials, Stages stages, Request request) {

        TrialOrder order = TrialOrder.of(request);
        Cluster watched =
                stages.open(Show.of(trials.open(order, share -> {}), order, Frozen.presentOf(request.onlyCluster())));
        return Errand.Result.closing(() -> {
            desk.show(watched);
            Optional.ofNullable(desk.follower(new Link("jobs", ""))).ifPresent(Runnable::run);
        });
    }
}
