package org.batchdeck.resources.internal.lost.ui;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.lost.LostChanges;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Restore and Forget, for the selected lost changes. */
@Component
public final class LostActions implements RowActions {
    private final Changes changes;
    private final LostChanges lost;

    @Activate
    public LostActions(@Reference Changes changes, @Reference LostChanges lost) {
        this.changes = changes;
        this.lost = lost;
    }

    @Override
    public String dataset() {
        return LostChanges.ID;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        return List.of(offer("Restore", lost::restoring, rows, desk), offer("Forget", lost::forgetting, rows, desk));
    }

    private Offer offer(String verb, BiFunction<Cluster, List<String>, List<Action>> actions, Table rows, Desk desk) {
        Cluster cluster = desk.cluster();
        return new Offer(verb + "…", Changes.locked(cluster).orElse(null), shell -> {
            List<String> ids = IntStream.range(0, rows.size())
                    .mapToObj(row -> String.valueOf(rows.value(row, "id")))
                    .toList();
            new ChangeDialog(desk, changes, cluster)
                    .open(
                            shell,
                            verb + " " + Words.count(ids.size(), "lost change"),
                            () -> List.of(changes.preview(cluster, actions.apply(cluster, ids))));
        });
    }
}
