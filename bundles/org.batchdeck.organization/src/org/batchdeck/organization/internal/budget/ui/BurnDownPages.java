package org.batchdeck.organization.internal.budget.ui;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.organization.internal.budget.Budget;
import org.batchdeck.organization.internal.budget.BudgetsDataset;
import org.batchdeck.organization.internal.budget.BurnDown;
import org.batchdeck.organization.internal.credential.CredentialDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.Series;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The burn-down chart, in a budget's editor and in its holder's. */
public final class BurnDownPages {
    private BurnDownPages() {}

    @Component
    public static final class OfBudget implements EditorPage {
        private final Datasets datasets;

        @Activate
        public OfBudget(@Reference Datasets datasets) {
            this.datasets = datasets;
        }

        @Override
        public String dataset() {
            return BudgetsDataset.ONE;
        }

        @Override
        public String title() {
            return "Burn-down";
        }

        @Override
        public int order() {
            return 10;
        }

        @Override
        public void create(Composite parent, Desk desk, Subject subject) {
            panel(
                    parent,
                    desk,
                    datasets,
                    budget -> budget.name().equals(OneRowDataset.nameOf(subject)),
                    "This budget has been deleted.");
        }
    }

    @Component
    public static final class OfHolder implements EditorPage {
        private final Datasets datasets;

        @Activate
        public OfHolder(@Reference Datasets datasets) {
            this.datasets = datasets;
        }

        @Override
        public String dataset() {
            return CredentialDataset.ID;
        }

        @Override
        public String title() {
            return "Budget";
        }

        @Override
        public int order() {
            return 50;
        }

        @Override
        public void create(Composite parent, Desk desk, Subject subject) {
            Credential.Ref holder = CredentialDataset.refOf(subject);
            panel(
                    parent,
                    desk,
                    datasets,
                    budget -> budget.holder().equals(holder),
                    "It has no credits and no budget of its own. Organization > Budgets gives an account one.");
        }
    }

    private static void panel(
            Composite parent, Desk desk, Datasets datasets, Predicate<Budget> wanted, String whenNone) {
        record Found(Table rows, Optional<BurnDown> curve) {}
        Dataset budgets = datasets.get(BudgetsDataset.ID);
        Pane pane = new Pane(parent, desk);
        SashForm halves = new SashForm(pane.content(), SWT.VERTICAL);
        TimeChart chart = new TimeChart(halves, desk, new Zoom());
        DataTable table = new DataTable(halves, desk, budgets.id(), budgets.id() + ".some", budgets.presets());
        halves.setWeights(5, 2);
        pane.feed(
                budgets.parts(),
                cluster -> {
                    Table rows = budgets.read(Request.of(cluster, desk.zone()));
                    List<Budget> all = BudgetsDataset.budgetsIn(rows);
                    Table some = rows.rows(IntStream.range(0, all.size())
                            .filter(row -> wanted.test(all.get(row)))
                            .toArray());
                    return new Found(some, BudgetsDataset.burnDownIn(some));
                },
                found -> found.rows().notices().stream()
                        .filter(notice -> notice.kind() == Notice.Kind.STALE)
                        .toList(),
                found -> found.curve()
                        .ifPresentOrElse(
                                curve -> {
                                    chart.show(curve.heading(), plotOf(curve));
                                    chart.note(curve.outlook());
                                    table.show(found.rows());
                                },
                                () -> pane.instead().say(Tone.NEUTRAL, "No budget", whenNone)));
    }

    /** A chart has nothing below 0, so an overdrawn budget stays on the axis. */
    private static Plot plotOf(BurnDown curve) {
        List<String> known = BurnDown.SERIES.stream()
                .filter(id -> id.equals(BurnDown.SERIES.getFirst())
                        || IntStream.range(0, curve.days().size())
                                .anyMatch(row -> curve.days().value(row, id) != null))
                .toList();
        return Plot.ofColumns(curve.days(), new Column("left", "Left", Unit.NUMBER), known, Plot.Shape.LINES)
                .marking(curve.now())
                .map(series -> {
                    Series shown = new Series(
                            series.name(),
                            DoubleStream.of(series.values())
                                    .map(value -> Math.max(0, value))
                                    .toArray());
                    return switch (series.name()) {
                        case BurnDown.EVEN_PACE, BurnDown.AMOUNT ->
                            shown.asComparison().in(Hue.of(Ink.MUTED));
                        case BurnDown.PROJECTION -> shown.asComparison().in(Hue.of(Tone.WARNING));
                        default -> shown;
                    };
                });
    }
}
