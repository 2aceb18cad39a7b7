package org.batchdeck.policies.internal.setting.ui;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Amendment;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.policies.internal.setting.HistoryDataset;
import org.batchdeck.policies.internal.setting.SettingsDataset;
import org.batchdeck.policies.internal.setting.ThingsDataset;
import org.batchdeck.policies.internal.share.ShareDatasets;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What is offered for the rows of this area's datasets. */
public final class PolicyActions {
    private PolicyActions() {}

    private static <T> Stream<T> sources(Table rows, Class<T> type) {
        return IntStream.range(0, rows.size())
                .mapToObj(rows::source)
                .filter(type::isInstance)
                .map(type::cast);
    }

    /** A setting opens its editor. */
    @Component
    public static final class OfSettings implements RowActions {
        private final PolicyEditors editors;

        @Activate
        public OfSettings(@Reference PolicyEditors editors) {
            this.editors = editors;
        }

        @Override
        public String dataset() {
            return SettingsDataset.ID;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            List<String> sections = sources(rows, SettingsDataset.Row.class)
                    .map(row -> PolicySections.editorOf(row.setting()))
                    .distinct()
                    .toList();
            return sections.size() == 1 ? List.of(editors.offer(desk, OPEN, sections.getFirst())) : List.of();
        }
    }

    /** Edit and Delete. */
    @Component
    public static final class OfThings implements RowActions {
        private final PolicyEditors editors;

        @Activate
        public OfThings(@Reference PolicyEditors editors) {
            this.editors = editors;
        }

        @Override
        public String dataset() {
            return ThingsDataset.ID;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            List<ThingsDataset.Row> things =
                    sources(rows, ThingsDataset.Row.class).toList();
            return things.stream().map(row -> row.schema().kind()).distinct().count() != 1
                    ? List.of()
                    : editors.offers(
                            desk,
                            things.getFirst().schema().kind(),
                            things.stream().map(row -> row.entity().name()).toList());
        }
    }

    /** Revert. */
    @Component
    public static final class OfHistory implements RowActions {
        private final Changes changes;

        @Activate
        public OfHistory(@Reference Changes changes) {
            this.changes = changes;
        }

        @Override
        public String dataset() {
            return HistoryDataset.ID;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            Cluster cluster = desk.cluster();
            List<Amendment.Logged> chosen = sources(rows, HistoryDataset.Row.class)
                    .map(HistoryDataset.Row::logged)
                    .toList();
            if (chosen.isEmpty()) {
                return List.of();
            }
            String id = chosen.getFirst().change();
            String whyNot = chosen.stream().anyMatch(one -> !one.change().equals(id))
                    ? "Select the rows of one change."
                    : AuditLog.POSSIBLE.equals(chosen.getFirst().undo())
                            ? Changes.locked(cluster).orElse(null)
                            : "This change has no way back, or has been reverted already.";
            return List.of(new Offer(
                    "Revert…",
                    whyNot,
                    shell -> new ChangeDialog(desk, changes, cluster)
                            .open(shell, "Revert change " + id, () -> List.of(changes.previewUndo(cluster, id)))));
        }
    }

    /** The editor, above the fair-share table and tree. */
    @Component
    public static final class OfShares implements RowActions {
        private final PolicyEditors editors;

        @Activate
        public OfShares(@Reference PolicyEditors editors) {
            this.editors = editors;
        }

        @Override
        public String dataset() {
            return ShareDatasets.TABLE;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            return List.of();
        }

        @Override
        public List<Offer> general(Desk desk) {
            return List.of(editors.offer(desk, "Edit Fair Share…", PolicySections.FAIR_SHARE));
        }
    }
}
