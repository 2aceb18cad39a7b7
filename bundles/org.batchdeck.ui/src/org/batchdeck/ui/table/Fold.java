package org.batchdeck.ui.table;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Stretch;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.jspecify.annotations.Nullable;

/** Folds the rows that share a value of a {@link Column#folding} column, such as an array's tasks, into one line. */
final class Fold {
    private Fold() {}

    /** The state of some of the rows, such as "3 of 100 running". */
    private record Some(String name, Tone tone) implements Status {
        @Override
        public String word() {
            return name;
        }
    }

    /** The same rows, with each fold's gathered where its first one stood. */
    static Table gathered(Table rows, int column) {
        Map<Object, Integer> firsts = new HashMap<>();
        long[] places = new long[rows.size()];
        for (int row = 0; row < places.length; row++) {
            Object value = rows.value(row, column);
            Integer first = value == null ? null : firsts.putIfAbsent(value, row);
            places[row] = (long) (first == null ? row : first) << Integer.SIZE | row;
        }
        Arrays.sort(places);
        return firsts.isEmpty()
                ? rows
                : rows.rows(LongStream.of(places).mapToInt(place -> (int) place).toArray());
    }

    /** For the rows {@code [from, to)}: a total, the value that all share, or else words that say how they differ. */
    static @Nullable Object summary(Table rows, int from, int to, int index, ZoneId zone) {
        Column column = rows.columns().get(index);
        List<Object> known = IntStream.range(from, to)
                .mapToObj(row -> rows.value(row, index))
                .filter(Objects::nonNull)
                .map(Objects::requireNonNull)
                .toList();
        if (known.isEmpty()) {
            return null;
        }
        if (column.additive()) {
            return known.stream()
                    .mapToDouble(value -> ((Number) value).doubleValue())
                    .sum();
        }
        if (known.size() == to - from && known.stream().allMatch(known.getFirst()::equals)) {
            return known.getFirst();
        }
        return switch (column.unit()) {
            case STATE -> leading(known.stream().map(Status.class::cast).toList(), to - from, zone);
            case STRETCH -> hull(known.stream().map(Stretch.class::cast).toList());
            case TIME ->
                "from "
                        + column.unit()
                                .format(
                                        known.stream()
                                                .map(Instant.class::cast)
                                                .min(Comparator.naturalOrder())
                                                .orElseThrow(),
                                        zone);
            default ->
                column.unit().isNumeric()
                        ? "≤ "
                                + column.unit()
                                        .format(
                                                known.stream()
                                                        .mapToDouble(value -> ((Number) value).doubleValue())
                                                        .max()
                                                        .orElseThrow(),
                                                zone)
                        : column.unit().format(known.getFirst(), zone) + " …";
        };
    }

    /** Trouble is what must not be hidden; then work under way. */
    private static Status leading(List<Status> states, int rows, ZoneId zone) {
        List<Tone> urgency = List.of(Tone.BAD, Tone.WARNING, Tone.ACTIVE, Tone.WAITING, Tone.GOOD, Tone.NEUTRAL);
        Status first = states.stream()
                .min(Comparator.comparing(state -> urgency.indexOf(state.tone())))
                .orElseThrow();
        return new Some(
                Unit.COUNT.format(Collections.frequency(states, first), zone) + "/" + Unit.COUNT.format(rows, zone)
                        + " " + first.word(),
                first.tone());
    }

    private static Stretch hull(List<Stretch> all) {
        Instant from =
                all.stream().map(Stretch::from).min(Comparator.naturalOrder()).orElseThrow();
        Instant to = all.stream()
                .map(one -> Objects.requireNonNullElse(one.to(), Instant.MAX))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return new Stretch(
                from, to.equals(Instant.MAX) ? null : to, all.getFirst().now());
    }
}
