package org.batchdeck.ui.chart;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.ui.look.Ink;
import org.jspecify.annotations.Nullable;

/**
 * Lays out a plot. A line or an area passes through the middle of each stretch.
 *
 * @param area where the values go; the axes' labels stand left of it and below
 */
record TimeLayout(Room room, Box area, Plot plot, Set<String> hidden, Axes axes, ZoneId zone) implements Layout {
    private static final int WIDTH_PER_TICK = 95;
    private static final int FAR_OUTSIDE = 20_000;
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("EEE d MMM uuuu HH:mm", Locale.ENGLISH);

    /** The left margin hardly ever depends on the values, so that charts above each other line up. */
    static TimeLayout in(Room room, Plot plot, Set<String> hidden, Axes axes, ZoneId zone) {
        int left = 8
                + room.widest(Stream.concat(
                        Stream.of("888.8 MiB"),
                        axes.valueTicks(plot.quantity().unit()).stream().map(Axes.Tick::label)));
        Box box = room.box();
        Box area = new Box(
                box.x() + left,
                box.y() + room.line() / 2 + 2,
                Math.max(1, box.width() - left - 12),
                Math.max(1, box.height() - room.line() * 3 / 2 - 10));
        return new TimeLayout(room, area, plot, hidden, axes, zone);
    }

    @Override
    public List<Mark> marks() {
        List<Mark> marks = new ArrayList<>();
        int line = room.line();
        List<Axes.Tick> ticks = axes.valueTicks(plot.quantity().unit());
        for (int index = 0; index < ticks.size(); index += area.height() / ticks.size() < line ? 2 : 1) {
            int y = y(ticks.get(index).at());
            marks.add(new Mark.Block(new Box(area.x(), y, area.width(), 1), Hue.of(Ink.LINE)));
            marks.add(new Mark.Label(
                    ticks.get(index).label(),
                    new Box(0, y - line / 2, area.x() - 6, line),
                    Mark.Side.RIGHT,
                    Ink.MUTED));
        }
        for (Axes.Tick tick : timeTicks()) {
            int x = x(tick.at());
            int width = room.widthOf().applyAsInt(tick.label());
            marks.add(new Mark.Block(new Box(x, area.bottom(), 1, 4), Hue.of(Ink.MUTED)));
            marks.add(new Mark.Label(
                    tick.label(),
                    new Box(
                            Math.max(0, Math.min(x - width / 2, area.right() + 8 - width)),
                            area.bottom() + 5,
                            width,
                            line),
                    Mark.Side.LEFT,
                    Ink.MUTED));
        }
        Mark values = new Mark.Clipped(new Box(area.x(), area.y() - 2, area.width(), area.height() + 4), values());
        int afterAxes = marks.size();
        marks.addAll(flags());
        // A label must not hide a line's peak, and an area would hide the label.
        marks.add(plot.shape() == Plot.Shape.LINES ? marks.size() : afterAxes, values);
        return marks;
    }

    /** A label stands right of its line, or left at the edge. One that would cover the label before goes a row down. */
    private List<Mark> flags() {
        List<Mark> poles = new ArrayList<>();
        List<Mark> labels = new ArrayList<>();
        int[] taken = {Integer.MIN_VALUE, Integer.MIN_VALUE};
        int top = area.y() - room.line() / 2;
        for (Plot.Flag flag : plot.flags()) {
            long at = flag.time().getEpochSecond();
            if (at < axes.from() || at > axes.to()) {
                continue;
            }
            int x = x((double) at);
            int width = room.widthOf().applyAsInt(flag.label()) + 8;
            int left = x + width > room.box().right() ? x - 1 - width : x + 1;
            poles.add(new Mark.Block(new Box(x - 1, top, 2, area.bottom() - top), Hue.of(Ink.TEXT)));
            int row = left >= taken[0] ? 0 : 1;
            if (left >= taken[row]) {
                taken[row] = left + width;
                Box box = new Box(left, top + row * room.line(), width, room.line());
                labels.add(new Mark.Block(box, Hue.of(Ink.SURFACE)));
                labels.add(new Mark.Label(flag.label(), box, Mark.Side.MIDDLE, Ink.TEXT));
            }
        }
        poles.addAll(labels);
        return poles;
    }

    /** A single step is named under its middle, and a time too short to hold a round moment by its own middle. */
    private List<Axes.Tick> timeTicks() {
        List<Axes.Tick> round = axes.timeTicks(Math.max(2, (area.width() + WIDTH_PER_TICK / 3) / WIDTH_PER_TICK), zone);
        long[] edges = plot.edges();
        double middle = (axes.from() + axes.to()) / 2.0;
        if (plot.stretches() == 1 && edges[0] <= axes.from() && edges[1] >= axes.to()) {
            return List.of(new Axes.Tick(middle, "From " + written(edges[0])));
        }
        return round.isEmpty() ? List.of(new Axes.Tick(middle, written((long) middle))) : round;
    }

    private String written(long seconds) {
        return MOMENT.format(Instant.ofEpochSecond(seconds).atZone(zone));
    }

    /** The series alone, with no axes. */
    List<Mark> values() {
        List<Mark> marks = new ArrayList<>();
        List<Mark> lines = new ArrayList<>();
        double[] base = new double[plot.stretches()];
        List<Series> stack = plot.stack(hidden);
        for (Series series : plot.visible(hidden)) {
            Hue hue = series.hueAmong(plot.series());
            double[] values = series.values();
            if (stack.contains(series)) {
                double[] low = base;
                double[] high = IntStream.range(0, low.length)
                        .mapToDouble(at -> low[at] + (Double.isNaN(values[at]) ? 0 : values[at]))
                        .toArray();
                if (plot.shape() == Plot.Shape.BARS) {
                    inView().filter(at -> high[at] > low[at]).forEach(at -> marks.add(bar(at, low[at], high[at], hue)));
                } else {
                    runs(at -> stack.stream().anyMatch(one -> !Double.isNaN(one.values()[at])))
                            .forEach(run -> marks.add(area(run, low, high, hue)));
                }
                base = high;
            } else {
                Series.Band band = series.band();
                if (band != null) {
                    runs(at -> !Double.isNaN(band.low()[at] + band.high()[at]))
                            .forEach(run -> marks.add(area(run, band.low(), band.high(), hue.faded(0.2))));
                }
                for (int[] run : runs(at -> !Double.isNaN(values[at]))) {
                    lines.add(new Mark.Line(
                            IntStream.of(run)
                                    .flatMap(at -> IntStream.of(middle(at), y(values[at])))
                                    .toArray(),
                            hue,
                            series.dashed()));
                }
            }
        }
        marks.addAll(lines);
        return marks;
    }

    long seconds(int x) {
        return axes.from() + Math.round((double) (x - area.x()) / area.width() * (axes.to() - axes.from()));
    }

    @Override
    public int spotAt(int x, int y) {
        return x < area.x() || x >= area.right() ? -1 : plot.stretchAt(seconds(x));
    }

    @Override
    public int next(int spot, int right, int down) {
        IntSummaryStatistics shown = IntStream.range(0, plot.stretches())
                .filter(at -> plot.overlaps(at, axes.from(), axes.to()))
                .summaryStatistics();
        return shown.getCount() == 0
                ? -1
                : spot < 0 ? shown.getMax() : Math.clamp(spot + right, shown.getMin(), shown.getMax());
    }

    @Override
    public Box boxOf(int spot) {
        int left = Math.max(area.x(), edge(spot));
        return new Box(left, area.y(), Math.max(1, Math.min(area.right(), edge(spot + 1)) - left), area.height());
    }

    @Override
    public @Nullable String seriesAt(int spot, int y) {
        double height = 0;
        for (Series series : plot.stack(hidden)) {
            double value = series.values()[spot];
            height += Double.isNaN(value) ? 0 : value;
            if (value > 0 && y >= y(height)) {
                return series.name();
            }
        }
        return plot.shape() != Plot.Shape.LINES
                ? null
                : plot.visible(hidden).stream()
                        .filter(series -> !Double.isNaN(series.values()[spot]))
                        .min(Comparator.comparingInt(series -> Math.abs(y(series.values()[spot]) - y)))
                        .map(Series::name)
                        .orElse(null);
    }

    @Override
    public Reading reading(int spot) {
        List<Series> stack = plot.stack(hidden);
        List<Entry> entries = new ArrayList<>();
        stack.reversed().forEach(series -> entries.add(entry(series, spot)));
        if (stack.size() > 1) {
            entries.add(new Entry(null, "Total", Layout.format(plot, plot.total(spot, hidden))));
        }
        plot.visible(hidden).stream()
                .filter(series -> !stack.contains(series))
                .forEach(series -> entries.add(entry(series, spot)));
        long from = plot.edges()[spot];
        boolean brief = plot.edges()[spot + 1] - from < 60;
        return new Reading(
                "From " + written(from) + (brief ? String.format(Locale.ROOT, ":%02d", Math.floorMod(from, 60)) : ""),
                entries);
    }

    private Entry entry(Series series, int spot) {
        Series.Band band = series.band();
        String range = band == null || Double.isNaN(band.low()[spot] + band.high()[spot])
                ? ""
                : " (" + Layout.format(plot, band.low()[spot]) + " to " + Layout.format(plot, band.high()[spot]) + ")";
        return new Entry(
                series.hueAmong(plot.series()), series.name(), Layout.format(plot, series.values()[spot]) + range);
    }

    private Mark bar(int stretch, double low, double high, Hue hue) {
        int width = edge(stretch + 1) - edge(stretch);
        return new Mark.Block(
                new Box(
                        edge(stretch),
                        y(high),
                        Math.max(1, width - (width > 3 ? 1 + width / 16 : 0)),
                        y(low) - y(high)),
                hue);
    }

    private Mark area(int[] run, double[] low, double[] high, Hue hue) {
        int[] top = outline(run, high);
        int[] bottom = outline(run, low);
        IntStream back = IntStream.range(0, bottom.length).map(index -> bottom[(bottom.length - 1 - index) ^ 1]);
        return new Mark.Area(IntStream.concat(IntStream.of(top), back).toArray(), hue);
    }

    /** Through the middles, and level from there to both ends of the run. */
    private int[] outline(int[] run, double[] values) {
        int last = run[run.length - 1];
        IntStream.Builder points = IntStream.builder().add(edge(run[0])).add(y(values[run[0]]));
        IntStream.of(run).forEach(at -> points.add(middle(at)).add(y(values[at])));
        return points.add(edge(last + 1)).add(y(values[last])).build().toArray();
    }

    /** The unbroken runs of known stretches. */
    private List<int[]> runs(IntPredicate known) {
        int[] all = inView().filter(known).toArray();
        List<int[]> runs = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= all.length; end++) {
            if (end == all.length || all[end] != all[end - 1] + 1) {
                runs.add(Arrays.copyOfRange(all, start, end));
                start = end;
            }
        }
        return runs;
    }

    /** With one more on each side, towards which a line leaves the picture. */
    private IntStream inView() {
        return IntStream.range(0, plot.stretches())
                .filter(at -> plot.edges()[Math.max(0, at - 1)] < axes.to()
                        && plot.edges()[Math.min(plot.stretches(), at + 2)] > axes.from());
    }

    private int edge(int index) {
        return x((double) plot.edges()[index]);
    }

    private int middle(int stretch) {
        return x((plot.edges()[stretch] + plot.edges()[stretch + 1]) / 2.0);
    }

    private int x(double seconds) {
        return area.x()
                + Math.clamp(
                        Math.round((seconds - axes.from()) / (axes.to() - axes.from()) * area.width()),
                        -FAR_OUTSIDE,
                        FAR_OUTSIDE);
    }

    private int y(double value) {
        return area.bottom() - Math.clamp(Math.round(value / axes.top() * area.height()), -FAR_OUTSIDE, FAR_OUTSIDE);
    }
}
