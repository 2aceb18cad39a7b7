package org.batchdeck.ui.form;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.eclipse.swt.widgets.Shell;

/** A change in the workbench: its preview, its result item by item, and its undoing. */
public record ChangeDialog(Desk desk, Changes changes, Cluster cluster) {
    private static final int LINES_LISTED = 300;

    public void open(Shell parent, Action action) {
        FormDialog.start(
                parent,
                desk,
                action.describe(),
                "On cluster " + cluster.name() + ".",
                (values, progress) -> plan(List.of(action), progress));
    }

    /** The errand of a form that leads to a change. In direct mode the change runs at once, unless it has warnings. */
    public Errand.Result plan(List<? extends Action> actions, Errand.Progress progress) {
        return plan(actions, progress, (outcome, usual) -> usual);
    }

    /** @param ending makes what is shown once the change has run, from its outcome and the usual result */
    public Errand.Result plan(
            List<? extends Action> actions,
            Errand.Progress progress,
            BiFunction<Outcome, Errand.Result, Errand.Result> ending) {
        actions.forEach(action -> Changes.whyNot(cluster, action).ifPresent(why -> {
            throw Fault.failed(why);
        }));
        progress.at("Reading the present state…");
        Preview preview = changes.preview(cluster, actions);
        if (cluster.profile().mode() == Mode.DIRECT && preview.warnings().isEmpty()) {
            return apply(preview, false, progress, ending);
        }
        List<String> report = new ArrayList<>(preview.warnings());
        if (preview.commands().isEmpty()) {
            report.add("There is nothing to run.");
            return new Errand.Result(report, () -> {}, Map.of(), true);
        }
        report.addFirst(preview.describe()
                + (preview.touched().size() <= 1 ? "." : ". This touches " + Words.some(preview.touched()) + "."));
        report.addAll(List.of("", "Nothing has changed yet. To run:"));
        report.addAll(preview.commands());
        return new Errand.Result(
                report, () -> {}, Map.of("Run", (values, running) -> apply(preview, true, running, ending)));
    }

    private Errand.Result apply(
            Preview preview,
            boolean agreed,
            Errand.Progress progress,
            BiFunction<Outcome, Errand.Result, Errand.Result> ending) {
        progress.committing(
                "Running " + Words.count(preview.commands().size(), "command") + ", and reading the state back…");
        Outcome outcome = changes.apply(preview, agreed);
        List<String> report = new ArrayList<>(List.of(preview.describe() + ": " + outcome.summary() + "."));
        outcome.notices().forEach(notice -> report.add(notice.sentence()));
        report.add("");
        outcome.rows().stream()
                .sorted(Comparator.comparing(row -> row.result().verdict().succeeded()))
                .limit(LINES_LISTED)
                .forEach(row ->
                        report.add((row.item() + ": " + row.result().verdict().word() + ". "
                                        + row.result().remark())
                                .strip()));
        if (outcome.rows().size() > LINES_LISTED) {
            report.add("The audit log has the rest.");
        }
        Errand undo = (values, undoing) -> plan(outcome.undo(), undoing);
        boolean refused = outcome.rows().stream().allMatch(row -> row.result().verdict() == Result.Verdict.FAILED);
        return ending.apply(
                outcome,
                new Errand.Result(
                        report,
                        () -> desk.announce(Desk.Change.DATA),
                        outcome.undo().isEmpty() ? Map.of() : Map.of("Undo…", undo),
                        refused));
    }
}
