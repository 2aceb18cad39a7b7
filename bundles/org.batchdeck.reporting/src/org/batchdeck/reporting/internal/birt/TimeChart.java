package org.batchdeck.reporting.internal.birt;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Palette;
import org.batchdeck.reporting.internal.Axes;
import org.batchdeck.reporting.internal.Edition;
import org.batchdeck.reporting.internal.Lettering;
import org.eclipse.birt.chart.model.Chart;
import org.eclipse.birt.chart.model.ChartWithAxes;
import org.eclipse.birt.chart.model.attribute.ColorDefinition;
import org.eclipse.birt.chart.model.attribute.impl.ColorDefinitionImpl;
import org.eclipse.birt.chart.model.component.Axis;
import org.eclipse.birt.chart.model.component.Series;
import org.eclipse.birt.chart.model.data.SeriesDefinition;
import org.eclipse.birt.chart.model.data.impl.NumberDataElementImpl;
import org.eclipse.birt.chart.model.data.impl.TextDataSetImpl;
import org.eclipse.birt.chart.script.ChartEventHandlerAdapter;
import org.eclipse.birt.chart.script.IChartScriptContext;
import org.eclipse.birt.report.engine.api.script.IReportContext;

/** Finishes the library's chart of stacked bars once it has its data: colours, names, and the marks on both axes. */
public final class TimeChart extends ChartEventHandlerAdapter {
    private static final int LONGEST_NAME = 20;

    @Override
    public void beforeGeneration(Chart model, IChartScriptContext context) {
        IReportContext report = (IReportContext) context.getExternalContext().getObject();
        Edition edition =
                (Edition) Objects.requireNonNull(report.getAppContext().get(Edition.SCRIPT_NAME));
        ChartWithAxes chart = (ChartWithAxes) model;
        Axis time = chart.getPrimaryBaseAxes()[0];
        Axis amount = chart.getPrimaryOrthogonalAxis(time);
        if (amount.getRuntimeSeries().length == 0 || time.getRuntimeSeries().length == 0) {
            return;
        }
        int periods = labelPeriods(time, edition.zone());
        // A few bars stay slim rather than fill the chart.
        chart.setUnitSpacing(Math.max(25, 100 - 8 * periods));
        rankAndColour(amount.getSeriesDefinitions().getFirst());
        scale(amount, periods);
    }

    private static int labelPeriods(Axis time, ZoneId zone) {
        Series categories = time.getRuntimeSeries()[0];
        List<Instant> starts = values(categories)
                .map(millis -> Instant.ofEpochMilli(millis.longValue()))
                .toList();
        categories.setDataSet(
                TextDataSetImpl.create(Axes.timeLabels(starts, zone).toArray(String[]::new)));
        time.setInterval(Axes.labelInterval(starts));
        return starts.size();
    }

    private static void rankAndColour(SeriesDefinition definition) {
        List<Series> ranked = new ArrayList<>(definition.getRunTimeSeries());
        ranked.sort(Comparator.comparing((Series series) -> Palette.OTHERS.equals(series.getSeriesIdentifier()))
                .thenComparing(series -> -values(series).reduce(0.0, Double::sum)));
        definition.getSeries().removeAll(ranked);
        definition.getSeries().addAll(ranked);
        List<Integer> palette = Palette.LIGHT.series();
        definition.getSeriesPalette().getEntries().clear();
        int index = 0;
        for (Series series : ranked) {
            String name = String.valueOf(series.getSeriesIdentifier());
            int rgb = name.equals(Palette.OTHERS)
                    ? Palette.LIGHT.of(Tone.NEUTRAL)
                    : palette.get(index++ % palette.size());
            ColorDefinition colour = ColorDefinitionImpl.create(rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF);
            definition.getSeriesPalette().getEntries().add(colour);
            series.setSeriesIdentifier(Lettering.shorten(name, LONGEST_NAME));
        }
    }

    private static void scale(Axis amount, int periods) {
        double[] stacks = new double[periods];
        for (Series series : amount.getRuntimeSeries()) {
            List<Double> values = values(series).toList();
            Arrays.setAll(stacks, period -> stacks[period] + values.get(period));
        }
        double highest = Arrays.stream(stacks).max().orElse(0);
        if (highest > 0) {
            double step = Axes.gridStep(highest, Arrays.stream(stacks).allMatch(stack -> stack == Math.rint(stack)));
            amount.getScale().setMin(NumberDataElementImpl.create(0));
            amount.getScale().setMax(NumberDataElementImpl.create(Math.ceil(highest / step) * step));
            amount.getScale().setStep(step);
        }
    }

    /** An unknown value has no bar, and so adds nothing to the height of its stack. */
    private static Stream<Double> values(Series series) {
        return Arrays.stream((Object[]) series.getDataSet().getValues())
                .map(value -> value instanceof Number number ? number.doubleValue() : 0.0);
    }
}
