package org.batchdeck.ui.chart;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.ui.look.Ink;

/** Lays out dots between axes that span only their values. The first series is a square, and lies on top. */
final class ScatterLayout implements Layout {
    private static final int SMALL = 4;
    private static final int LARGE = 6;
    private static final int REACH = 16;
    private final Scatter scatter;
    private final Room room;
    private final List<Placed> placed;
    private final Scale across;
    private final Scale up;
    private final Box area;

    private record Placed(int spot, Series series, double x, double y) {}

    private record Scale(Unit unit, double low, double high, double step) {
        static Scale of(Unit unit, DoubleSummaryStatistics values) {
            double least = values.getCount() == 0 ? 0 : values.getMin();
            double most = values.getCount() == 0 ? 0 : values.getMax();
            double margin = Math.max((most - least) / 12, Math.abs(most) / 500);
            double step = Math.max(
                    unit == Unit.NUMBER ? 0.01 : 0,
                    Axes.reaching(most - least + 2 * margin, unit == Unit.RATIO ? Unit.NUMBER : unit, 0, 0)
                            .valueStep());
            double low = Math.floor(Math.max(Math.min(0, least), least - margin) / step) * step;
            return new Scale(unit, low, Math.max(low + step, Math.ceil((most + margin) / step) * step), step);
        }

        List<Axes.Tick> ticks() {
            return IntStream.rangeClosed(0, (int) Math.round((high - low) / step))
                    .mapToObj(at -> new Axes.Tick(low + at * step, format(low + at * step)))
                    .toList();
        }

        String format(double value) {
            return unit.format(value, ZoneOffset.UTC);
        }

        int length(double value, int whole) {
            return (int) Math.round((value - low) / (high - low) * whole);
        }
    }

    ScatterLayout(Room room, Scatter scatter, Set<String> hidden) {
        this.room = room;
        this.scatter = scatter;
        placed = scatter.visible(hidden).stream()
                .flatMap(series -> IntStream.range(0, scatter.dots().size())
                        .mapToObj(spot -> new Placed(
                                spot, series, scatter.dots().get(spot).across(), series.values()[spot])))
                .filter(dot -> Double.isFinite(dot.x) && Double.isFinite(dot.y))
                .toList();
        across = Scale.of(
                scatter.across().unit(), placed.stream().mapToDouble(Placed::x).summaryStatistics());
        up = Scale.of(
                scatter.quantity().unit(),
                placed.stream().mapToDouble(Placed::y).summaryStatistics());
        Box box = room.box();
        int left = room.widest(up.ticks().stream().map(Axes.Tick::label)) + 12;
        int top = room.line() * 3 / 2 + 2;
        area = new Box(
                box.x() + left,
                box.y() + top,
                Math.max(1, box.width() - left - 2 * room.line()),
                Math.max(1, box.height() - top - 2 * room.line() - 8));
    }

    @Override
    public List<Mark> marks() {
        List<Mark> marks = axes();
        List<Placed> joined = placed.stream()
                .filter(this::isJoined)
                .sorted(Comparator.comparingDouble(Placed::x))
                .toList();
        if (!joined.isEmpty()) {
            marks.add(new Mark.Line(
                    joined.stream()
                            .flatMapToInt(dot -> IntStream.of(xOf(dot), yOf(dot)))
                            .toArray(),
                    hueOf(joined.getFirst()).faded(0.6),
                    true));
        }
        for (Placed dot : placed.reversed()) {
            marks.add(
                    dot.series.name().equals(scatter.series().getFirst().name())
                            ? new Mark.Block(around(dot, SMALL), hueOf(dot))
                            : new Mark.Wedge(around(dot, isJoined(dot) ? LARGE + 1 : SMALL), 0, 1, hueOf(dot)));
        }
        List<Box> taken =
                new ArrayList<>(placed.stream().map(dot -> around(dot, SMALL)).toList());
        for (Placed dot : placed.stream()
                .map(Placed::spot)
                .distinct()
                .flatMap(spot -> at(spot).stream())
                .toList()) {
            String tag = scatter.dots().get(dot.spot).tag();
            int width = room.widthOf().applyAsInt(tag) + 2;
            Stream.of(xOf(dot) + LARGE, xOf(dot) - LARGE - width)
                    .map(x -> new Box(x, yOf(dot) - room.line() - 2, width, room.line()))
                    .filter(box ->
                            box.right() <= room.box().right() && taken.stream().noneMatch(box::meets))
                    .findFirst()
                    .ifPresent(box -> {
                        taken.add(box);
                        marks.add(new Mark.Label(tag, box, Mark.Side.LEFT, Ink.TEXT));
                    });
        }
        return marks;
    }

    @Override
    public int spotAt(int x, int y) {
        ToDoubleFunction<Placed> distance = dot -> Math.hypot(xOf(dot) - x, yOf(dot) - y);
        return placed.stream()
                .filter(dot -> distance.applyAsDouble(dot) <= REACH)
                .min(Comparator.comparingDouble(distance))
                .map(Placed::spot)
                .orElse(-1);
    }

    @Override
    public int next(int spot, int right, int down) {
        List<Integer> order = placed.stream()
                .sorted(Comparator.comparingDouble(Placed::x))
                .map(Placed::spot)
                .distinct()
                .toList();
        return order.isEmpty()
                ? -1
                : order.get(spot < 0 ? 0 : Math.clamp((long) order.indexOf(spot) + right + down, 0, order.size() - 1));
    }

    @Override
    public Box boxOf(int spot) {
        return at(spot).map(dot -> around(dot, 2 * LARGE)).orElse(new Box(0, 0, 0, 0));
    }

    @Override
    public Mark highlight(int spot) {
        return new Mark.Wedge(boxOf(spot), 0, 1, Hue.of(Ink.TEXT).faded(0.2));
    }

    @Override
    public Reading reading(int spot) {
        return new Reading(
                scatter.dots().get(spot).name(),
                at(spot).map(dot -> List.of(
                                new Entry(hueOf(dot), dot.series.name(), ""),
                                new Entry(null, scatter.across().label(), across.format(dot.x)),
                                new Entry(null, scatter.quantity().label(), up.format(dot.y))))
                        .orElse(List.of()));
    }

    private List<Mark> axes() {
        List<Mark> marks = new ArrayList<>();
        int line = room.line();
        List<Axes.Tick> ticks = across.ticks();
        int every = Axes.labelEvery(ticks, room, area.width());
        for (int at = 0; at < ticks.size(); at++) {
            int x = area.x() + across.length(ticks.get(at).at(), area.width());
            marks.add(new Mark.Block(new Box(x, area.y(), 1, area.height()), Hue.of(Ink.LINE)));
            if (at % every == 0) {
                marks.add(new Mark.Label(
                        ticks.get(at).label(),
                        new Box(x - 3 * line, area.bottom() + 4, 6 * line, line),
                        Mark.Side.MIDDLE,
                        Ink.MUTED));
            }
        }
        for (Axes.Tick tick : up.ticks()) {
            int y = area.bottom() - up.length(tick.at(), area.height());
            marks.add(new Mark.Block(new Box(area.x(), y, area.width(), 1), Hue.of(Ink.LINE)));
            marks.add(new Mark.Label(
                    tick.label(),
                    new Box(room.box().x(), y - line / 2, area.x() - room.box().x() - 8, line),
                    Mark.Side.RIGHT,
                    Ink.MUTED));
        }
        marks.add(new Mark.Label(
                scatter.quantity().label(),
                new Box(room.box().x(), room.box().y(), room.box().width(), line),
                Mark.Side.LEFT,
                Ink.MUTED));
        marks.add(new Mark.Label(
                scatter.across().label(),
                new Box(area.x(), area.bottom() + line + 6, area.width(), line),
                Mark.Side.MIDDLE,
                Ink.MUTED));
        return marks;
    }

    private Optional<Placed> at(int spot) {
        return placed.stream().filter(dot -> dot.spot == spot).findFirst();
    }

    private boolean isJoined(Placed dot) {
        return dot.series.name().equals(scatter.joined());
    }

    private Hue hueOf(Placed dot) {
        return dot.series.hueAmong(scatter.series());
    }

    private Box around(Placed dot, int radius) {
        return new Box(xOf(dot) - radius, yOf(dot) - radius, 2 * radius + 1, 2 * radius + 1);
    }

    private int xOf(Placed dot) {
        return area.x() + across.length(dot.x, area.width());
    }

    private int yOf(Placed dot) {
        return area.bottom() - up.length(dot.y, area.height());
    }
}
