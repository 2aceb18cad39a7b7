package org.batchdeck.workbench.internal.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.snapshot.SnapshotDriver;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** Cluster &gt; Add Cluster. */
public final class AddCluster {
    private static final String SNAPSHOT = "A saved snapshot";
    private static final String DEMO = "The demo cluster";

    @Execute
    public void execute(Shell shell, Desk desk, Clusters clusters, SnapshotDriver snapshots) {
        Predicate<FormValues> saved = values -> values.text("where").equals(SNAPSHOT);
        Predicate<FormValues> demo = values -> values.text("where").equals(DEMO);
        List<FormField> connection = ProfileForm.fields(clusters, new Profile("new", null, null));
        FormField where = connection.getFirst();
        List<FormField> fields = new ArrayList<>(List.of(
                where.offering(Stream.concat(where.choices().stream(), Stream.of(SNAPSHOT, DEMO))
                        .toList()),
                FormField.of(FormField.Kind.TEXT, "name", "Name", "Letters, digits, dots, dashes and underscores.")
                        .mandatory()
                        .checkedBy(name -> new Profile(name, null, null))
                        .shownWhen(demo.negate()),
                OpenSnapshot.file().shownWhen(saved)));
        connection.stream()
                .skip(1)
                .forEach(field -> fields.add(
                        field.shownWhen(field.rules().shown().and(saved.or(demo).negate()))));
        FormDialog.open(
                shell,
                desk,
                "Add Cluster",
                "A real cluster is added once its scheduler answers. A snapshot is read-only, and the demo is simulated.",
                fields,
                "Test and Add",
                (values, progress) -> {
                    if (demo.test(values)) {
                        Cluster simulated = clusters.get(Clusters.DEMO);
                        return Errand.Result.closing(() -> desk.show(simulated));
                    }
                    return saved.test(values)
                            ? OpenSnapshot.add(desk, clusters, snapshots, values, progress)
                            : ProfileForm.testAndSave(
                                    desk,
                                    clusters,
                                    clusters.admit(ProfileForm.profile(values.text("name"), values)),
                                    progress,
                                    clusters::add);
                });
    }
}
