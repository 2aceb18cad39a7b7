package org.batchdeck.ui;

import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.swt.widgets.Composite;

/** An editor's page that is a table of rows from some dataset, which may be another area's. */
public abstract class RowsPage implements EditorPage {
    private final Datasets datasets;
    private final Heading heading;
    private final String source;
    private final String whenEmpty;

    /** What {@link EditorPage} asks for. */
    public record Heading(String dataset, String title, int order) {}

    /** @param source the id of the rows' dataset */
    protected RowsPage(Datasets datasets, Heading heading, String source, String whenEmpty) {
        this.datasets = datasets;
        this.heading = heading;
        this.source = source;
        this.whenEmpty = whenEmpty;
    }

    /** Narrows a request for all of a cluster's rows to the subject's, by its period, settings or filter. */
    protected abstract Request narrowed(Request all, Subject subject);

    @Override
    public String dataset() {
        return heading.dataset;
    }

    @Override
    public String title() {
        return heading.title;
    }

    @Override
    public int order() {
        return heading.order;
    }

    @Override
    public void create(Composite parent, Desk desk, Subject subject) {
        Pane pane = new Pane(parent, desk);
        Dataset rows = datasets.find(source).orElse(null);
        if (rows == null) {
            pane.instead().say(Tone.NEUTRAL, "Not installed", "No installed area has the dataset " + source + ".");
            return;
        }
        DataTable table = new DataTable(pane.content(), desk, source, heading.dataset + "." + source, rows.presets());
        pane.feed(
                rows.parts(),
                cluster -> {
                    Request request = narrowed(Request.of(cluster, desk.zone()), subject);
                    return Filter.apply(request.filter(), datasets.read(source, request), request.zone());
                },
                Table::notices,
                found -> {
                    table.show(found);
                    // A stale or partial list that is empty proves nothing, and must keep its notice.
                    if (found.size() == 0
                            && found.notices().stream().allMatch(notice -> notice.kind() == Notice.Kind.DEMO)) {
                        pane.instead().say(Tone.NEUTRAL, "Nothing to show", whenEmpty);
                    }
                });
    }
}
