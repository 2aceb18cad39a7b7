package org.batchdeck.diagnostics.internal.log.ui;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.diagnosis.LogFiles;
import org.batchdeck.connector.diagnosis.LogLevel;
import org.batchdeck.connector.diagnosis.LogLevels;
import org.batchdeck.diagnostics.internal.log.LogDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.swt.widgets.Shell;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The buttons of the Log view. */
@Component(service = RowActions.class)
public final class LogActions implements RowActions {
    private final Home home;

    @Activate
    public LogActions(@Reference Home home) {
        this.home = home;
    }

    @Override
    public String dataset() {
        return LogDataset.ID;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        return rows.size() != 1
                ? List.of()
                : List.of(new Offer(
                        OPEN,
                        null,
                        shell -> FormDialog.start(
                                shell,
                                desk,
                                "Log Entry",
                                String.valueOf(rows.value(0, "source")),
                                (values, progress) -> new Errand.Result(
                                        (rows.value(0, "message") + "\n"
                                                        + Objects.toString(rows.value(0, "details"), ""))
                                                .replace("\t", "    ")
                                                .lines()
                                                .toList(),
                                        () -> {},
                                        Map.of()))));
    }

    @Override
    public List<Offer> general(Desk desk) {
        return List.of(
                new Offer(
                        "Levels…",
                        null,
                        shell -> desk.inBackground(
                                shell, () -> LogLevels.of(home), levels -> edit(shell, desk, levels))),
                new Offer("Read Again", null, shell -> desk.announce(Desk.Change.DATA)));
    }

    private void edit(Shell shell, Desk desk, LogLevels levels) {
        List<FormField> fields = List.of(
                FormField.of(
                                FormField.Kind.CHOICE,
                                "level",
                                "Level",
                                "Each adds to the one before; commands adds every scheduler command.")
                        .offering(
                                Stream.of(LogLevel.values()).map(LogLevel::word).toList())
                        .startingAs(levels.level().word()),
                FormField.of(
                                FormField.Kind.LINES,
                                "packages",
                                "Packages",
                                "One on a line, such as org.batchdeck.reporting=debug.")
                        .startingAs(String.join("\n", levels.settings()))
                        .checkedBy(LogActions::ofPackages));
        FormDialog.open(
                shell,
                desk,
                "Log Levels",
                "They hold for every program that uses this home, the agent too.",
                fields,
                "Save",
                (values, progress) -> {
                    LogLevels wanted = ofPackages(values.text("packages")).with(List.of(values.text("level")));
                    progress.committing("Saving…");
                    wanted.save(home);
                    LogFiles.start(home, List.of());
                    return Errand.Result.closing(() -> desk.announce(Desk.Change.DATA));
                });
    }

    private static LogLevels ofPackages(String text) {
        return LogLevels.USUAL.with(text.lines()
                .filter(line -> !line.isBlank())
                .map(line -> {
                    if (!line.contains("=")) {
                        throw Fault.badInput("Give each package with its level, as in org.batchdeck.reporting=debug.");
                    }
                    return line;
                })
                .toList());
    }
}
