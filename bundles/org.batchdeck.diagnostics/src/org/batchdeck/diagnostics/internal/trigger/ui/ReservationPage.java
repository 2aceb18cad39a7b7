package org.batchdeck.diagnostics.internal.trigger.ui;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.diagnostics.internal.trigger.Events;
import org.batchdeck.diagnostics.internal.trigger.TriggerBook;
import org.batchdeck.diagnostics.internal.trigger.TriggerSetting;
import org.batchdeck.diagnostics.internal.trigger.TriggersDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.OfferBar;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** In a reservation's editor: the triggers that watch it, and a button for another. */
@Component
public final class ReservationPage implements EditorPage {
    private final Datasets datasets;
    private final Documents documents;
    private final Changes changes;
    private final Events events;

    @Activate
    public ReservationPage(
            @Reference Datasets datasets,
            @Reference Documents documents,
            @Reference Changes changes,
            @Reference Events events) {
        this.datasets = datasets;
        this.documents = documents;
        this.changes = changes;
        this.events = events;
    }

    @Override
    public String dataset() {
        return "reservation";
    }

    @Override
    public String title() {
        return "Triggers";
    }

    @Override
    public int order() {
        return 50;
    }

    @Override
    public void create(Composite parent, Desk desk, Subject subject) {
        Settings<TriggerSetting> initial = new Settings<>(Map.of(
                TriggerSetting.ON,
                dataset(),
                TriggerSetting.EVENT,
                "start",
                TriggerSetting.MATCH,
                Filter.term("id", OneRowDataset.nameOf(subject))));
        Composite frame = Grids.grid(parent, 1, 0, 0);
        OfferBar offers = new OfferBar(
                Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 1, 5, 4))),
                desk.look(),
                () -> List.of(new TriggerForms(desk, changes, new TriggerBook(documents, desk.cluster()), events)
                        .creating(initial)));
        offers.update();
        desk.on(Desk.Change.CLUSTER, frame, () -> {
            offers.update();
            frame.layout(true, true);
        });
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        Dataset triggers = datasets.get(TriggersDataset.ID);
        DataTable table =
                new DataTable(pane.content(), desk, triggers.id(), dataset() + "." + triggers.id(), triggers.presets());
        pane.feed(
                Set.of(Part.RESERVATIONS),
                cluster -> {
                    Request request = Request.of(cluster, desk.zone());
                    Table reservation = datasets.read(subject.dataset(), request.with(subject.settings()));
                    Table all = triggers.read(request);
                    return all.rows(IntStream.range(0, all.size())
                            .filter(row -> TriggersDataset.triggerIn(all, row)
                                    .filter(one -> Events.watches(one, reservation))
                                    .isPresent())
                            .toArray());
                },
                Table::notices,
                table::show);
    }
}
