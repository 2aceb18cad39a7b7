package org.batchdeck.diagnostics.internal.trigger.ui;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.diagnostics.internal.trigger.Events;
import org.batchdeck.diagnostics.internal.trigger.Trigger;
import org.batchdeck.diagnostics.internal.trigger.TriggerBook;
import org.batchdeck.diagnostics.internal.trigger.TriggerSetting;
import org.batchdeck.diagnostics.internal.trigger.TriggersDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What the triggers' tables offer. */
@Component
public final class TriggerActions implements RowActions {
    private final Documents documents;
    private final Changes changes;
    private final Events events;

    @Activate
    public TriggerActions(@Reference Documents documents, @Reference Changes changes, @Reference Events events) {
        this.documents = documents;
        this.changes = changes;
        this.events = events;
    }

    @Override
    public String dataset() {
        return TriggersDataset.ID;
    }

    @Override
    public List<Offer> general(Desk desk) {
        return List.of(
                forms(desk).creating(new Settings<TriggerSetting>(Map.of())),
                forms(desk).switching());
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        List<Trigger> chosen = IntStream.range(0, rows.size())
                .mapToObj(row -> TriggersDataset.triggerIn(rows, row))
                .flatMap(Optional::stream)
                .toList();
        return forms(desk).on(chosen, chosen.size() < rows.size());
    }

    private TriggerForms forms(Desk desk) {
        return new TriggerForms(desk, changes, new TriggerBook(documents, desk.cluster()), events);
    }
}
