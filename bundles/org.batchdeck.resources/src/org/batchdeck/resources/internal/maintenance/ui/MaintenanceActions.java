package org.batchdeck.resources.internal.maintenance.ui;

import java.util.List;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.resources.internal.maintenance.KilledJobsDataset;
import org.batchdeck.resources.internal.maintenance.MaintenanceDatasets;
import org.batchdeck.resources.internal.node.NodeRow;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Where the steps of maintenance are offered. */
public final class MaintenanceActions {
    private MaintenanceActions() {}

    @Component
    public static final class OnNodes implements RowActions {
        private final Editors editors;

        @Activate
        public OnNodes(@Reference Editors editors) {
            this.editors = editors;
        }

        @Override
        public String dataset() {
            return NodesDataset.ID;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            return List.of(
                    new MaintenanceDialogs(desk, editors).planning(() -> HostList.compress(NodeRow.namesIn(rows))));
        }
    }

    @Component
    public static final class OnWindows implements RowActions {
        private final Editors editors;

        @Activate
        public OnWindows(@Reference Editors editors) {
            this.editors = editors;
        }

        @Override
        public String dataset() {
            return MaintenanceDatasets.Windows.ID;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            return rows.size() == 1
                    ? new MaintenanceDialogs(desk, editors).steps(String.valueOf(rows.value(0, "name")))
                    : List.of();
        }

        @Override
        public List<Offer> general(Desk desk) {
            return List.of(new MaintenanceDialogs(desk, editors).planning(() -> ""));
        }
    }

    @Component
    public static final class OnKilledJobs implements RowActions {
        private final Editors editors;

        @Activate
        public OnKilledJobs(@Reference Editors editors) {
            this.editors = editors;
        }

        @Override
        public String dataset() {
            return KilledJobsDataset.ID;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            Cluster cluster = desk.cluster();
            List<Action> actions = KilledJobsDataset.requeuing(rows);
            String whyNot = actions.isEmpty()
                    ? "These jobs have been requeued already."
                    : Changes.whyNot(cluster, actions.getFirst()).orElse(null);
            return List.of(new Offer(
                    "Requeue",
                    whyNot,
                    shell -> new ChangeDialog(desk, editors.changes(), cluster)
                            .open(
                                    shell,
                                    "Requeue",
                                    () -> List.of(editors.changes().preview(cluster, actions)))));
        }
    }
}
