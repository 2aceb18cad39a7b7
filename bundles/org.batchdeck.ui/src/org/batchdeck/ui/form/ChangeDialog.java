package org.batchdeck.ui.form;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.change.Series;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.eclipse.swt.widgets.Shell;

/** A change in the workbench: its preview, its result item by item, and its undoing. */
public record ChangeDialog(Desk desk, Changes changes, Cluster cluster) {
    public void open(Shell parent, Action action) {
        open(parent, action.describe(), () -> List.of(changes.preview(cluster, List.of(action))));
    }

    /** @param planning runs in the background, and gives changes that are to run one after another */
    public void open(Shell parent, String title, Supplier<List<Preview>> planning) {
        FormDialog.start(
                parent,
                desk,
                title,
                "On cluster " + cluster.name() + ".",
                (values, progress) -> offer(planning, progress, (outcome, usual) -> usual));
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
        return offer(() -> List.of(changes.preview(cluster, actions)), progress, ending);
    }

    private Errand.Result offer(
            Supplier<List<Preview>> planning,
            Errand.Progress progress,
            BiFunction<Outcome, Errand.Result, Errand.Result> ending) {
        progress.at("Reading the present state…");
        List<Preview> previews = planning.get();
        previews.forEach(changes::checkRole);
        if (!previews.isEmpty()
                && cluster.profile().mode() == Mode.DIRECT
                && previews.stream().allMatch(one -> one.warnings().isEmpty())) {
            return apply(previews, false, progress, ending);
        }
        List<Preview> withCommands =
                previews.stream().filter(one -> !one.commands().isEmpty()).toList();
        boolean queued = previews.stream().anyMatch(Preview::queued);
        Map<String, Errand> sequels = new LinkedHashMap<>();
        if (!queued && !withCommands.isEmpty()) {
            sequels.put("Queue", (values, queuing) -> {
                withCommands.forEach(changes.queue(cluster)::add);
                return Errand.Result.closing(() -> desk.announce(Desk.Change.QUEUE));
            });
        }
        if (previews.stream().anyMatch(Preview::grave)) {
            sequels.put("Run…", (values, asking) -> Errand.Result.closing(() -> askForName(previews, ending)));
        } else if (!withCommands.isEmpty()) {
            sequels.put("Run", (values, running) -> apply(previews, true, running, ending));
        }
        return new PatchButtons(desk, previews)
                .addedTo(
                        new Errand.Result(ChangeReport.before(previews), () -> {}, sequels, sequels.isEmpty()),
                        preview -> true);
    }

    /** What stops daemons or kills jobs takes more than a click, in every mode. */
    private void askForName(List<Preview> previews, BiFunction<Outcome, Errand.Result, Errand.Result> ending) {
        FormField name = FormField.of(
                        FormField.Kind.TEXT, "confirmation", "Cluster", "Type " + cluster.name() + " to go on.")
                .mandatory()
                .checkedBy(text -> {
                    if (!text.equals(cluster.name())) {
                        throw Fault.badInput("Type " + cluster.name() + " to go on.");
                    }
                });
        List<Preview> grave = previews.stream().filter(Preview::grave).toList();
        FormDialog.of(
                        desk.window(),
                        desk,
                        grave.getFirst().describe(),
                        grave.stream().flatMap(one -> one.warnings().stream()).collect(Collectors.joining(" ")),
                        List.of(name))
                .warning()
                .open("Run", Map.of(), (values, running) -> apply(previews, true, running, ending));
    }

    private Errand.Result apply(
            List<Preview> previews,
            boolean agreed,
            Errand.Progress progress,
            BiFunction<Outcome, Errand.Result, Errand.Result> ending) {
        int commands = previews.stream().mapToInt(one -> one.commands().size()).sum();
        boolean typed = previews.stream().anyMatch(Preview::typed);
        progress.committing(
                "Running " + Words.count(commands, "command") + (typed ? "…" : ", and reading the state back…"));
        Series series = Series.run(changes, previews, agreed);
        if (typed) {
            cluster.refresh();
        }
        List<Outcome> undoable = series.outcomes().reversed().stream()
                .filter(one -> !one.undo().isEmpty())
                .toList();
        String title = "Undo: "
                + (undoable.size() == 1
                        ? previews.get(series.outcomes().indexOf(undoable.getFirst()))
                                .describe()
                        : Words.count(undoable.size(), "change"));
        Errand undo = (values, undoing) -> Errand.Result.closing(() -> open(
                desk.window(),
                title,
                () -> undoable.stream()
                        .map(one -> changes.previewUndo(cluster, one))
                        .toList()));
        Outcome last = series.outcomes().getLast();
        boolean refused = last.rows().stream().allMatch(row -> row.result().verdict() == Result.Verdict.FAILED);
        return ending.apply(
                last,
                new PatchButtons(desk, previews)
                        .addedTo(
                                new Errand.Result(
                                        ChangeReport.after(previews, series),
                                        () -> {
                                            desk.announce(Desk.Change.DATA);
                                            desk.announce(Desk.Change.QUEUE);
                                        },
                                        undoable.isEmpty() ? Map.of() : Map.of("Undo…", undo),
                                        refused),
                                preview -> !refused && (!preview.writesPatch() || !last.succeeded())));
    }
}
