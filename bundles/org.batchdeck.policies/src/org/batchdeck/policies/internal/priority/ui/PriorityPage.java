package org.batchdeck.policies.internal.priority.ui;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.policies.internal.priority.Breakdown;
import org.batchdeck.policies.internal.priority.PrioritiesDataset;
import org.batchdeck.policies.internal.priority.TermsDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The job editor's page that says what its priority is made of. */
@Component
public final class PriorityPage implements EditorPage {
    private final Datasets datasets;

    @Activate
    public PriorityPage(@Reference Datasets datasets) {
        this.datasets = datasets;
    }

    @Override
    public String dataset() {
        return "job";
    }

    @Override
    public String title() {
        return "Priority";
    }

    @Override
    public int order() {
        return 25;
    }

    @Override
    public void create(Composite parent, Desk desk, Subject subject) {
        Dataset terms = datasets.get(TermsDataset.ID);
        String id = subject.settings().getOrDefault(TermsDataset.JOB.id(), "");
        Pane pane = new Pane(parent, desk);
        Composite frame = Grids.grid(pane.content(), 1, 0, 0);
        Chip place = Grids.wide(Chip.text(Grids.wide(Grids.grid(frame, 1, 8, 0)), desk.look(), "")
                .face(Face.STRONG));
        place.action(desk.follower(new Link(PrioritiesDataset.ID, Filter.term("id", id))));
        SashForm halves = Grids.filling(new SashForm(frame, SWT.VERTICAL));
        BreakdownCharts charts = new BreakdownCharts(halves, desk);
        DataTable table = new DataTable(halves, desk, terms.id(), terms.id(), terms.presets());
        pane.feed(
                terms.parts(),
                cluster -> terms.read(Request.of(cluster, desk.zone()).with(Map.of(TermsDataset.JOB.id(), id))),
                Table::notices,
                rows -> {
                    if (rows.size() == 0) {
                        pane.instead()
                                .say(
                                        Tone.NEUTRAL,
                                        "Not ranked",
                                        "The scheduler gives no parts of a priority for this job, as for one that has started or is held.");
                        return;
                    }
                    TermsDataset.Row first = (TermsDataset.Row) rows.source(0);
                    place.text("Number " + Unit.COUNT.format(first.waiter().rank(), desk.zone()) + " of "
                            + Words.count(first.waiting(), "waiting job"));
                    Breakdown breakdown = Breakdown.of(List.of(first.waiter()), false);
                    halves.setMaximizedControl(breakdown.portions().isEmpty() ? table.control() : null);
                    charts.show(breakdown, false);
                    table.show(rows);
                });
    }
}
