package org.batchdeck.resources.internal.license.ui;

import java.util.Map;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.reporting.Reports;
import org.batchdeck.resources.internal.license.HoldersDataset;
import org.batchdeck.resources.internal.license.LicensesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The pages that the Licences view and a licence's editor share. */
public final class LicensePages {
    static final String HOLDERS = "Holders";
    static final String USE = "Use over time";

    private LicensePages() {}

    /** @param settings name the licence, or nothing for all */
    static void holders(Composite parent, Desk desk, Datasets datasets, Map<String, String> settings) {
        table(
                parent,
                desk,
                datasets.get(HoldersDataset.ID),
                settings,
                "No holders",
                "Nobody holds " + (settings.isEmpty() ? "a" : "this") + " licence now.");
    }

    /** A table that says so when it is empty, unless a notice makes that doubtful. */
    static DataTable table(
            Composite parent,
            Desk desk,
            Dataset dataset,
            Map<String, String> settings,
            String heading,
            String sentence) {
        Pane pane = new Pane(parent, desk);
        DataTable table = new DataTable(
                pane.content(),
                desk,
                dataset.id(),
                dataset.id() + (settings.isEmpty() ? "" : ".one"),
                dataset.presets());
        pane.feed(
                dataset.parts(),
                cluster -> dataset.read(Request.of(cluster, desk.zone()).with(settings)),
                Table::notices,
                rows -> {
                    table.show(rows);
                    if (rows.size() == 0
                            && rows.notices().stream().allMatch(notice -> notice.kind() == Notice.Kind.DEMO)) {
                        pane.instead().say(Tone.NEUTRAL, heading, sentence);
                    }
                });
        return table;
    }

    @Component(service = EditorPage.class)
    public static final class Holders implements EditorPage {
        private final Datasets datasets;

        @Activate
        public Holders(@Reference Datasets datasets) {
            this.datasets = datasets;
        }

        @Override
        public String dataset() {
            return LicensesDataset.ID;
        }

        @Override
        public String title() {
            return HOLDERS;
        }

        @Override
        public int order() {
            return 10;
        }

        @Override
        public void create(Composite parent, Desk desk, Subject subject) {
            holders(parent, desk, datasets, subject.settings());
        }
    }

    @Component(service = EditorPage.class)
    public static final class Use implements EditorPage {
        private final Datasets datasets;
        private final Reports reports;

        @Activate
        public Use(@Reference Datasets datasets, @Reference Reports reports) {
            this.datasets = datasets;
            this.reports = reports;
        }

        @Override
        public String dataset() {
            return LicensesDataset.ID;
        }

        @Override
        public String title() {
            return USE;
        }

        @Override
        public int order() {
            return 20;
        }

        @Override
        public void create(Composite parent, Desk desk, Subject subject) {
            new UsePanel(parent, desk, datasets, reports, subject.settings());
        }
    }
}
