package org.batchdeck.organization.internal.access.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.organization.internal.access.AccessDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowView;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;

/** The access graph of the credential that is selected, in whichever view. */
public final class AccessView implements RowView {
    private final AccessPanel panel;
    private String followed;

    @Inject
    public AccessView(Composite parent, Desk desk, Datasets datasets) {
        followed = selected(desk).orElse("");
        panel = new AccessPanel(parent, desk, datasets, followed);
        AtomicReference<String> cluster = new AtomicReference<>(desk.cluster().name());
        desk.on(Desk.Change.CLUSTER, panel.control(), () -> {
            if (!cluster.getAndSet(desk.cluster().name()).equals(desk.cluster().name())) {
                panel.centreOn("");
            }
        });
        // A table announces its selection again at each refresh, which must not take the graph back there.
        desk.on(
                Desk.Change.SELECTION,
                panel.control(),
                () -> selected(desk).filter(one -> !one.equals(followed)).ifPresent(one -> {
                    followed = one;
                    panel.centreOn(one);
                }));
    }

    /** The credential of a single row of credentials or queues. */
    static Optional<String> credentialIn(String dataset, Table rows) {
        if (rows.size() != 1
                || !(dataset.equals(AccessOffers.QUEUES) || dataset.startsWith(AccessDataset.CREDENTIAL))) {
            return Optional.empty();
        }
        List<String> columns = rows.columns().stream().map(Column::id).toList();
        return dataset.equals(AccessOffers.QUEUES)
                ? Optional.of(Credential.QUEUE + " " + rows.value(0, "name"))
                : Optional.of(columns)
                        .filter(ids -> ids.containsAll(List.of("kind", "name")))
                        .map(ids -> rows.value(0, "kind") + " " + rows.value(0, "name"));
    }

    /** A link to this view has a credential in place of a filter. */
    @Override
    public void showRows(String credential) {
        panel.centreOn(credential);
    }

    @Focus
    public void focus() {
        panel.focus();
    }

    private static Optional<String> selected(Desk desk) {
        return desk.selection().flatMap(selection -> credentialIn(selection.dataset(), selection.rows()));
    }
}
