package org.batchdeck.resources.internal.maintenance.ui;

import java.nio.charset.StandardCharsets;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.resources.internal.maintenance.Maintenance;
import org.batchdeck.resources.internal.maintenance.MaintenanceDatasets;
import org.batchdeck.resources.internal.maintenance.Window;
import org.batchdeck.resources.internal.maintenance.WindowSetting;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Exports;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.swt.widgets.Shell;

/** A dialog for each step of a window. */
public record MaintenanceDialogs(Desk desk, Editors editors, Maintenance maintenance) {
    private static final String NAME = "name";
    private static final String UNRESERVED = "no-reservation";
    private static final String ALL = "all";

    MaintenanceDialogs(Desk desk, Editors editors) {
        this(desk, editors, new Maintenance(editors.documents(), desk.cluster()));
    }

    RowActions.Offer planning(Supplier<String> hosts) {
        return offer("Plan Maintenance…", shell -> plan(shell, hosts.get()));
    }

    /** In the order in which they are taken. */
    List<RowActions.Offer> steps(String name) {
        return List.of(
                new RowActions.Offer(
                        "1 Save Notice…",
                        null,
                        shell -> Exports.save(
                                shell,
                                desk,
                                name + "-notice.txt",
                                out -> out.write(
                                        maintenance.notice(name, desk.zone()).getBytes(StandardCharsets.UTF_8)))),
                offer("2 Drain…", shell -> change(shell, "Drain for " + name, () -> maintenance.draining(name))),
                offer("3 Reboot…", shell -> reboot(shell, name)),
                offer("4 Finish…", shell -> change(shell, "Finish " + name, () -> maintenance.finishing(name))));
    }

    private RowActions.Offer offer(String label, Consumer<Shell> action) {
        return new RowActions.Offer(label, Changes.locked(maintenance.cluster()).orElse(null), action);
    }

    private void plan(Shell parent, String hosts) {
        Cluster cluster = maintenance.cluster();
        List<FormField> fields = new ArrayList<>(List.of(FormField.of(ReservationSetting.NAME, cluster, desk.zone())
                .on("")
                .helping("Of the window, and of its reservation.")
                .mandatory()));
        for (WindowSetting setting : WindowSetting.values()) {
            FormField field = FormField.of(setting, cluster, desk.zone());
            fields.add(
                    setting == WindowSetting.HOSTS
                            ? field.startingAs(hosts).mandatory()
                            : setting == WindowSetting.DURATION ? field.mandatory() : field);
        }
        fields.add(FormField.of(FormField.Kind.FLAG, UNRESERVED, "No reservation", "Rely on the drain alone."));
        FormDialog.open(
                parent,
                desk,
                "Plan Maintenance",
                "On cluster " + cluster.name()
                        + ". This reserves the nodes; the Maintenance view then leads through the notice, the drain, the reboots and the return.",
                fields,
                "Continue",
                (values, progress) -> {
                    Window window = Window.typed(
                            values.text(NAME), values.typed(WindowSetting.class), ZonedDateTime.now(desk.zone()));
                    return dialog().plan(
                                    maintenance.planning(
                                            window, values.optional(UNRESERVED).isEmpty()),
                                    progress,
                                    (outcome, usual) -> new Errand.Result(
                                            usual.report(),
                                            () -> {
                                                usual.effect().run();
                                                Optional.ofNullable(desk.follower(
                                                                new Link(MaintenanceDatasets.Windows.ID, "")))
                                                        .filter(show -> outcome.succeeded())
                                                        .ifPresent(Runnable::run);
                                            },
                                            usual.sequels(),
                                            usual.failed()));
                });
    }

    private void reboot(Shell parent, String name) {
        FormField all = FormField.of(
                FormField.Kind.FLAG,
                ALL,
                "All batches",
                "The others follow as nodes come back, with no further question, until their dialog is closed.");
        FormDialog.open(
                parent,
                desk,
                "Reboot for " + name,
                "The next batch of the nodes that this window has drained and that are empty.",
                List.of(all),
                "Continue",
                (values, progress) -> dialog().plan(
                                maintenance.rebooting(name),
                                progress,
                                (outcome, usual) -> !outcome.succeeded()
                                                || values.optional(ALL).isEmpty()
                                        ? usual
                                        : Errand.Result.closing(() -> {
                                            usual.effect().run();
                                            FormDialog.start(
                                                    parent,
                                                    desk,
                                                    "Rebooting for " + name,
                                                    "Closing this stops further batches.",
                                                    (none, rest) -> new Errand.Result(
                                                            List.of(maintenance.rebootRest(
                                                                    name, editors.changes(), rest::at)),
                                                            usual.effect(),
                                                            Map.of()));
                                        })));
    }

    private void change(Shell parent, String title, Supplier<List<Action>> actions) {
        dialog().open(parent, title, () -> List.of(editors.changes().preview(maintenance.cluster(), actions.get())));
    }

    private ChangeDialog dialog() {
        return new ChangeDialog(desk, editors.changes(), maintenance.cluster());
    }
}
