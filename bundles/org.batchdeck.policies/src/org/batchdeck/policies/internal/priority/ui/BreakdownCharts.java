package org.batchdeck.policies.internal.priority.ui;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.policies.internal.priority.Breakdown;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.chart.Bars;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Pie;
import org.batchdeck.ui.chart.Series;
import org.batchdeck.ui.chart.Zoom;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;

/** A breakdown as bars and as a pie, side by side. */
final class BreakdownCharts {

    private final Chart bars;
    private final Chart pie;

    BreakdownCharts(Composite parent, Desk desk) {
        Composite frame = new Composite(parent, SWT.NONE);
        frame.setLayout(new FillLayout());
        bars = new Chart(frame, desk, new Zoom());
        pie = new Chart(frame, desk, new Zoom());
    }

    void show(Breakdown breakdown, boolean percent) {
        List<Breakdown.Portion> portions = breakdown.portions();

        Column quantity =
                percent ? new Column("fraction", "Of all", Unit.RATIO) : new Column("points", "Points", Unit.NUMBER);
        ToDoubleFunction<Breakdown.Portion> amount = percent ? Breakdown.Portion::fraction : Breakdown.Portion::points;
        boolean lowering = portions.stream().anyMatch(portion -> portion.points() < 0);
        List<Series> series = Stream.of(1, -1)
                .limit(lowering ? 2 : 1)
                .map(sign -> new Series(
                                sign > 0 ? "Raises" : "Lowers",
                                portions.stream()
                                        .mapToDouble(portion -> Math.max(0, sign * amount.applyAsDouble(portion)))
                                        .toArray())
                        .in(Hue.of(sign > 0 ? Tone.ACTIVE : Tone.WARNING)))
                .toList();
        bars.show(
                "Priority of " + breakdown.subject(),
                new Bars(
                        breakdown.table(),
                        quantity,
                        portions.stream().map(Breakdown.Portion::label).toList(),
                        series,
                        true));
        pie.show(
                "Its parts",
                new Pie(
                        breakdown.table(),
                        new Column("points", "Points", Unit.NUMBER),
                        portions.stream()
                                .map(portion -> new Series(
                                        portion.label() + (portion.points() < 0 ? " (lowers)" : ""),
                                        new double[] {Math.abs(portion.points())}))
                                .toList()));
    }
}
