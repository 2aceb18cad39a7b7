package org.batchdeck.workbench.internal.ui;

import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.cluster.Pace;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** File &gt; Preferences. */
public final class Preferences {
    private static final String LAST = "The one last shown";

    private record Saved(Pace pace, List<String> clusters) {}

    @Execute
    public void execute(Shell shell, Desk desk, Clusters clusters, Themes themes) {
        desk.inBackground(shell, () -> new Saved(clusters.pace(), clusters.names()), saved -> {
            String start = desk.memory().get(Launcher.START_KEY, "");
            String zone = desk.memory().get(Launcher.ZONE_KEY, "");
            List<FormField> fields = List.of(
                    time(
                                    "refresh",
                                    "Refresh every",
                                    "Such as 10s or 5m; empty for 30s. A slow scheduler is asked less often.",
                                    saved.pace().refreshSeconds())
                            .on("General"),
                    FormField.of(
                                    FormField.Kind.TEXT,
                                    "zone",
                                    "Time zone",
                                    "Such as UTC or Europe/Paris; empty for this machine's, "
                                            + ZoneId.systemDefault().getId() + ".")
                            .startingAs(zone)
                            .checkedBy(Moments::zone)
                            .on("General"),
                    FormField.of(FormField.Kind.CHOICE, "theme", "Theme", "Also in the Window menu.")
                            .offering(Stream.of(Themes.Theme.values())
                                    .map(Themes.Theme::label)
                                    .toList())
                            .startingAs(themes.chosen().label())
                            .on("General"),
                    FormField.of(
                                    FormField.Kind.CHOICE,
                                    "start",
                                    "Connect at start",
                                    "The cluster that the window opens with.")
                            .offering(Stream.concat(Stream.of(LAST), saved.clusters().stream())
                                    .toList())
                            .startingAs(saved.clusters().contains(start) ? start : LAST)
                            .on("General"),
                    time(
                                    "limit",
                                    "Commands' time limit",
                                    "A command is stopped after this long, here and on the command line. Empty for 20s on quick questions, and 2m on all else.",
                                    saved.pace().limitSeconds())
                            .on("Advanced"));
            FormDialog.open(
                    shell,
                    desk,
                    "Preferences",
                    "They take effect at once, for every cluster.",
                    fields,
                    "Save",
                    (values, progress) -> {
                        progress.committing("Saving…");
                        clusters.setPace(new Pace(seconds(values.text("refresh")), seconds(values.text("limit"))));
                        return Errand.Result.closing(() -> {
                            desk.memory()
                                    .put(
                                            Launcher.START_KEY,
                                            values.text("start").equals(LAST) ? "" : values.text("start"));
                            themes.choose(Words.choose(
                                    "theme",
                                    values.text("theme"),
                                    List.of(Themes.Theme.values()),
                                    Themes.Theme::label));
                            // Left alone, it does not override a --timezone.
                            if (!values.text("zone").equals(zone)) {
                                desk.memory().put(Launcher.ZONE_KEY, values.text("zone"));
                                desk.setZone(values.optional("zone")
                                        .map(Moments::zone)
                                        .orElseGet(ZoneId::systemDefault));
                            }
                        });
                    });
        });
    }

    private static FormField time(String id, String label, String help, @Nullable Long seconds) {
        return FormField.of(FormField.Kind.TEXT, id, label, help)
                .startingAs(seconds == null ? "" : Durations.exactly(seconds))
                .checkedBy(text -> new Pace(seconds(text), null));
    }

    private static @Nullable Long seconds(String text) {
        return text.isEmpty() ? null : Long.valueOf(Durations.parse(text));
    }
}
