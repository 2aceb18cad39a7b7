package org.batchdeck.ui.calendar;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Where each appointment stands on a page, in fractions of its row. Heights have one scale on the whole page. */
final class CalendarLayout {

    /** Below this share of the largest, an appointment would be too thin to see or to hit. */
    private static final double LEAST_SHARE = 0.125;

    private static final int FEW = 50;

    private static final Comparator<Appointment> LONGEST_FIRST = Comparator.comparingLong(
            one -> one.to() == null ? Long.MIN_VALUE : ChronoUnit.SECONDS.between(one.to(), one.from()));

    /** So that one of a few minutes is still visible, and hides no other. */
    private static final double LEAST_WIDTH = 0.006;

    /** The part of an appointment that lies in one row. */
    record Block(Appointment appointment, int row, double left, double right, double top, double bottom) {}

    private final CalendarPage page;
    private final ZoneId zone;
    private final List<Appointment> shown;
    private final List<Block> blocks;

    CalendarLayout(CalendarPage page, ZoneId zone, List<Appointment> appointments) {
        this.page = page;
        this.zone = zone;
        shown = appointments.stream()
                .filter(one -> touches(one, page.startOf(0), page.startOf(page.rows())))
                .sorted(Comparator.comparing(Appointment::from).thenComparing(Appointment::key))
                .toList();
        // Among many, that would make the small ones look far larger than they are.
        double least = (shown.size() > FEW ? LEAST_SHARE / 8 : LEAST_SHARE)
                * Math.max(1, shown.stream().mapToLong(Appointment::size).max().orElse(1));
        List<Block> stacked = IntStream.range(0, page.rows())
                .mapToObj(row -> stack(row, least))
                .flatMap(List::stream)
                .toList();
        double tallest = stacked.stream().mapToDouble(Block::bottom).max().orElse(1);
        blocks = stacked.stream()
                .map(block -> new Block(
                        block.appointment,
                        block.row,
                        block.left,
                        block.right,
                        block.top / tallest,
                        block.bottom / tallest))
                .toList();
    }

    CalendarPage page() {
        return page;
    }

    ZoneId zone() {
        return zone;
    }

    /** Those on this page, by their starts. */
    List<Appointment> shown() {
        return shown;
    }

    List<Block> blocks() {
        return blocks;
    }

    /** How far along a row a moment is, by the clock, so that hours line up on a day when the clocks change. */
    double along(int row, Instant moment) {
        return (double) ChronoUnit.SECONDS.between(page.startOf(row), LocalDateTime.ofInstant(moment, zone))
                / page.rowLength().toSeconds();
    }

    /** The longest come first, lest a short one push all that follow it down. */
    private List<Block> stack(int row, double least) {
        List<Block> placed = new ArrayList<>();
        for (Appointment one : shown.stream().sorted(LONGEST_FIRST).toList()) {
            if (!touches(one, page.startOf(row), page.startOf(row + 1))) {
                continue;
            }
            double left = Math.clamp(along(row, one.from()), 0, 1 - LEAST_WIDTH);
            double right = one.to() == null ? 1 : Math.min(1, Math.max(along(row, one.to()), left + LEAST_WIDTH));
            double height = Math.max(one.size(), least);
            List<Block> beside = placed.stream()
                    .filter(block -> block.right > left && block.left < right)
                    .sorted(Comparator.comparingDouble(Block::top))
                    .toList();
            double top = 0;
            for (Block block : beside) {
                top = block.top < top + height ? Math.max(top, block.bottom) : top;
            }
            placed.add(new Block(one, row, left, right, top, top + height));
        }
        return placed;
    }

    private boolean touches(Appointment one, LocalDateTime first, LocalDateTime end) {
        return one.from().isBefore(end.atZone(zone).toInstant())
                && (one.to() == null || one.to().isAfter(first.atZone(zone).toInstant()));
    }
}
