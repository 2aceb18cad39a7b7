package org.batchdeck.policies.internal.setting.ui;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.text.Words;
import org.batchdeck.policies.internal.trial.Experiment;
import org.batchdeck.policies.internal.trial.TrialOrder;
import org.batchdeck.policies.internal.trial.TrialTable;
import org.batchdeck.policies.internal.trial.Trials;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Pages;
import org.batchdeck.ui.look.Strokes;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Shell;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Where every editor's "Try on Last Month" leads: the comparison's tables, in a window that leaves the editor open. */
@Component(service = Trying.class)
public final class Trying {
    static final String LABEL = "Try on Last Month";
    private static final int WIDTH_IN_LINES = 58;
    private static final int HEIGHT_IN_LINES = 34;
    private static final List<Map.Entry<String, TrialTable>> TABS = List.of(
            Map.entry("Comparison", TrialTable.COMPARISON),
            Map.entry("Who wins and loses", TrialTable.WINNERS),
            Map.entry("Replay against reality", TrialTable.FIDELITY),
            Map.entry("Not modelled", TrialTable.UNMODELLED));

    private final Trials trials;
    private final Datasets datasets;

    @Activate
    public Trying(@Reference Trials trials, @Reference Datasets datasets) {
        this.trials = trials;
        this.datasets = datasets;
    }

    /** @param edited as typed, by a trial's keys; an empty value unsets */
    void onLastMonth(Shell editor, Desk desk, Cluster cluster, Map<String, String> edited) {
        FormDialog.start(
                editor,
                desk,
                LABEL,
                "Replays the last 30 days of " + cluster.name() + ". Nothing is changed.",
                (none, progress) -> {
                    if (edited.isEmpty()) {
                        throw Fault.badInput("Change a setting first, so that there is something to compare.");
                    }
                    Experiment experiment = trials.open(
                            TrialOrder.of(Request.of(cluster, desk.zone())
                                    .with(Map.of(TrialOrder.EDIT.id(), TrialOrder.text(edited)))),
                            share -> progress.at("Replaying… " + Math.round(100 * share) + "%"));
                    List<Table> tables = TABS.stream()
                            .map(tab -> tab.getValue().of(experiment))
                            .toList();
                    return Errand.Result.closing(() -> desk.later(editor, () -> show(editor, desk, edited, tables)));
                });
    }

    private void show(Shell editor, Desk desk, Map<String, String> edited, List<Table> tables) {
        Shell shell = Look.on(Ink.SURFACE, new Shell(editor, SWT.DIALOG_TRIM | SWT.RESIZE));
        shell.setText(LABEL);
        GridLayoutFactory.fillDefaults().margins(12, 12).applyTo(shell);
        String what = new TreeMap<>(edited)
                .entrySet().stream()
                        .map(one -> one.getKey() + "=" + Words.oneLine(one.getValue()))
                        .collect(Collectors.joining(", "));
        Grids.wide(Chip.text(shell, desk.look(), "The last 30 days with " + what)
                .face(Face.STRONG)
                .wrapping());
        tables.getFirst()
                .notices()
                .forEach(notice -> Grids.wide(desk.look().paragraph(shell, Ink.MUTED, notice.sentence())));
        Pages pages = new Pages(
                shell, desk.look(), TABS.stream().map(Map.Entry::getKey).toList());
        Grids.filling(pages.control());
        for (int at = 0; at < TABS.size(); at++) {
            Dataset dataset = datasets.get(TABS.get(at).getValue().dataset());
            DataTable table = new DataTable(
                    pages.page(TABS.get(at).getKey()), desk, dataset.id(), "try." + dataset.id(), dataset.presets());
            Grids.filling(table.control());
            table.show(tables.get(at));
        }
        Button close = new Button(shell, SWT.PUSH);
        close.setText("Close");
        close.addListener(SWT.Selection, event -> shell.close());
        GridDataFactory.swtDefaults()
                .align(SWT.END, SWT.END)
                .hint(96, SWT.DEFAULT)
                .applyTo(close);
        shell.setSize(WIDTH_IN_LINES * Strokes.lineHeight(shell), HEIGHT_IN_LINES * Strokes.lineHeight(shell));
        shell.setLocation(editor.getLocation());
        shell.open();
    }
}
