package org.batchdeck.statistics.internal.ui.builder;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.ChartDataset;
import org.batchdeck.statistics.internal.chart.ChartSpec;
import org.batchdeck.statistics.internal.chart.Stride;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Menus;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;

/** The chart builder's drop-downs, each of which changes one setting. */
final class BuilderBar {
    private static final Map<ChartSpec.Shape, String> SHAPES = Map.of(
            ChartSpec.Shape.BAR, "Bars",
            ChartSpec.Shape.PIE, "Pie",
            ChartSpec.Shape.COLUMN, "Bars over time",
            ChartSpec.Shape.AREA, "Stacked areas",
            ChartSpec.Shape.LINE, "Lines");

    private final Desk desk;
    private final Composite frame;
    private final Consumer<Map<String, String>> change;
    private final List<Runnable> updates = new ArrayList<>();
    private ChartSpec spec = ChartSpec.of(Map.of());

    /** @param change gets the settings that are to change */
    BuilderBar(Composite parent, Desk desk, Consumer<Map<String, String>> change) {
        this.desk = desk;
        this.change = change;
        frame = Grids.wide(Look.on(Ink.RAISED, new Composite(parent, SWT.NONE)));
        RowLayoutFactory.fillDefaults().spacing(2).extendedMargins(5, 5, 0, 5).applyTo(frame);
        add(
                () -> spec.metrics().size() == 1
                        ? spec.metrics().getFirst().column().label()
                        : Words.count(spec.metrics().size(), "metric"),
                this::metrics);
        add(
                () -> spec.by() == null
                        ? "All together"
                        : "By " + spec.by().column().id(),
                this::dimensions);
        add(() -> !spec.only().isBlank() ? "Listed" : spec.everyone() ? "All" : "Active", this::credentials);
        add(() -> label(spec.summary()), this::summaries);
        add(() -> Objects.requireNonNull(SHAPES.get(spec.shape())), this::shapes);
        add(
                () -> !spec.hasSteps()
                        ? "Whole period"
                        : spec.every() == null
                                ? "Fitting step"
                                : "Every " + spec.every().label(),
                this::steps);
        add(
                () -> spec.compared() ? "Against previous" : "One period",
                menu -> menu.check(
                        "Against the previous period",
                        spec.compared(),
                        () -> set(ChartSpec.COMPARE, spec.compared() ? "no" : "yes")));
    }

    void show(ChartSpec next) {
        spec = next;
        updates.forEach(Runnable::run);
    }

    private void add(Supplier<String> label, Consumer<Menus> fill) {
        Chip chip = Chip.menu(frame, desk.look(), label.get(), fill);
        updates.add(() -> chip.text(label.get()));
    }

    private void metrics(Menus menu) {
        Menus several = menu.submenu("Add or remove");
        menu.separator();
        for (Metric metric : Metric.values()) {
            boolean shown = spec.metrics().contains(metric);
            menu.check(
                    metric.column().label(),
                    shown,
                    () -> set(ChartSpec.METRIC, metric.column().id()));
            List<Metric> toggled = Stream.concat(spec.metrics().stream(), Stream.of(metric))
                    .filter(one -> !shown || one != metric)
                    .toList();
            if (!toggled.isEmpty() && toggled.size() <= ChartSpec.MOST_METRICS) {
                several.check(
                        metric.column().label(),
                        shown,
                        () -> set(
                                ChartSpec.METRIC,
                                toggled.stream().map(one -> one.column().id()).collect(Collectors.joining(","))));
            }
        }
    }

    private void dimensions(Menus menu) {
        menu.check("All together", spec.by() == null, () -> set(ChartSpec.BY, ChartSpec.NONE));
        Stream.of(Dimension.values())
                .forEach(by -> menu.check(
                        "By " + by.column().id(),
                        by == spec.by(),
                        () -> set(ChartSpec.BY, by.column().id())));
    }

    private void credentials(Menus menu) {
        boolean listed = !spec.only().isBlank();
        menu.check("Active in the period", !listed && !spec.everyone(), () -> choose("active", ""));
        menu.check("All, also those with no usage", !listed && spec.everyone(), () -> choose("all", ""));
        menu.check("Listed…", listed, this::askForList);
    }

    private void askForList() {
        Map<Dimension, List<String>> before = ChartDataset.listed(spec.only());
        List<Dimension> kinds = List.of(
                Dimension.USER, Dimension.GROUP, Dimension.ACCOUNT, Dimension.QUEUE, Dimension.QOS, Dimension.TEMPLATE);
        List<FormField> fields = kinds.stream()
                .map(kind -> FormField.of(
                                FormField.Kind.TEXT,
                                kind.column().id(),
                                kind.column().label(),
                                "Names, separated by commas. Empty is any.")
                        .startingAs(String.join(", ", before.getOrDefault(kind, List.of()))))
                .toList();
        FormDialog.open(
                frame.getShell(),
                desk,
                "Listed Credentials",
                "The chart counts only the jobs that match every list.",
                fields,
                "Show",
                (values, progress) -> {
                    String only = fields.stream()
                            .filter(field ->
                                    !Words.items(values.text(field.id())).isEmpty())
                            .map(field -> field.id() + "=" + String.join(",", Words.items(values.text(field.id()))))
                            .collect(Collectors.joining(";"));
                    ChartDataset.listed(only);
                    return Errand.Result.closing(() -> choose("active", only));
                });
    }

    private void summaries(Menus menu) {
        for (ChartSpec.Summary summary : ChartSpec.Summary.values()) {
            String text = label(summary)
                    + (summary == ChartSpec.Summary.TOTAL
                            ? ""
                            : spec.overTime() ? " of the credentials" : " of the steps");
            offer(
                    menu,
                    text,
                    spec.whyNot(summary),
                    summary == spec.summary(),
                    () -> set(ChartSpec.SUMMARY, Words.id(summary.name())));
        }
    }

    private void shapes(Menus menu) {
        for (ChartSpec.Shape shape : ChartSpec.Shape.values()) {
            offer(
                    menu,
                    Objects.requireNonNull(SHAPES.get(shape)),
                    spec.as(shape).whyNot(shape),
                    shape == spec.shape(),
                    () -> set(ChartSpec.SHAPE, Words.id(shape.name())));
        }
    }

    private void steps(Menus menu) {
        if (!spec.hasSteps()) {
            menu.disabled("Steps", "only over time, or for a mean or maximum");
            return;
        }
        Stride every = spec.every();
        menu.check("Fitting the period", every == null, () -> set(ChartSpec.EVERY, ChartSpec.AUTO));
        for (Step step : Step.values()) {
            Stride one = new Stride(step, 1);
            menu.check("Every " + one.label(), one.equals(every), () -> set(ChartSpec.EVERY, one.label()));
        }
        FormField field = FormField.of(FormField.Kind.TEXT, "every", "Every", "Such as 6h, 3d, 2w or 3mo.")
                .startingAs(every == null ? "" : every.label())
                .mandatory()
                .checkedBy(Stride::parse);
        menu.check(
                "Another step…",
                every != null && every.count() > 1,
                () -> FormDialog.open(
                        frame.getShell(),
                        desk,
                        "Step",
                        "Steps are counted from the start of the period.",
                        List.of(field),
                        "Show",
                        (values, progress) -> Errand.Result.closing(() -> set(ChartSpec.EVERY, values.text("every")))));
    }

    private void choose(String credentials, String only) {
        change.accept(Map.of(ChartSpec.CREDENTIALS.id(), credentials, ChartSpec.ONLY.id(), only));
    }

    private void set(Parameter parameter, String value) {
        change.accept(Map.of(parameter.id(), value));
    }

    private static void offer(Menus menu, String text, Optional<String> whyNot, boolean chosen, Runnable action) {
        whyNot.ifPresentOrElse(why -> menu.disabled(text, why), () -> menu.check(text, chosen, action));
    }

    private static String label(ChartSpec.Summary summary) {
        return summary.name().charAt(0) + Words.id(summary.name()).substring(1);
    }
}
