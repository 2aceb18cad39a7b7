package org.batchdeck.workload.internal.sizing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.workload.internal.site.Prices;

/** A replay beside the original run, as tables. */
public final class Replayed {
    private final Replay.Totals totals;
    private final Replay.Totals original;
    private final Size asked;
    private final String currency;
    private final Table sizes;
    private final boolean pinned;
    private final List<Notice> notices;

    Replayed(
            Replay.Totals totals,
            Replay.Totals original,
            Size asked,
            String currency,
            Table sizes,
            boolean pinned,
            List<Notice> notices) {
        this.totals = totals;
        this.original = original;
        this.asked = asked;
        this.currency = currency;
        this.sizes = sizes;
        this.pinned = pinned;
        this.notices = notices;
    }

    /** One row, in which each figure is followed by the original's. */
    public Table summary() {
        List<Field<Replayed>> fields = new ArrayList<>();
        fields.add(Field.of("moves", "Moves", Unit.COUNT, row -> totals.moves().size()));
        both(fields, "run", "Run time", Unit.SECONDS, one -> Math.round(one.seconds()));
        both(fields, "core-seconds", "Core-seconds", Unit.COUNT, one -> Math.round(one.coreSeconds()));
        both(fields, "core-hours", "Core-hours", Unit.HOURS, one -> one.coreSeconds() / 3600);
        both(
                fields,
                "memory-gib-hours",
                "GiB-hours",
                Unit.HOURS,
                one -> asked.memoryBytes() == 0 ? null : one.memoryGibHours());
        both(fields, "cost", Prices.titled("Cost", currency), Unit.DECIMAL, one -> Prices.money(one.cost()));
        fields.add(Field.of(
                "saving",
                "Saving",
                Unit.RATIO,
                row -> totals.cost() instanceof Double now && original.cost() instanceof Double was && was > 0
                        ? 1 - now / was
                        : 1 - totals.coreSeconds() / original.coreSeconds()));
        fields.add(Field.of("currency", "Currency", Unit.TEXT, row -> currency.isEmpty() ? null : currency));
        fields.add(Field.of("pinned", "Pinned", Unit.FLAG, row -> pinned));
        return Table.of(fields, List.of(this)).noting(notices);
    }

    public Table moves() {
        List<Replay.Move> moves = totals.moves();
        List<Field<Integer>> fields = new ArrayList<>(List.of(
                Field.of("move", "Move", Unit.COUNT, at -> at + 1),
                Field.of(
                        "after",
                        "After",
                        Unit.SECONDS,
                        at -> Math.round(moves.get(at).at())),
                Field.of("reason", "Reason", Unit.TEXT, at -> moves.get(at).reason()),
                Field.of("cores", "Cores", Unit.COUNT, at -> moves.get(at).to().cores()),
                Field.of(
                        "memory",
                        "Memory",
                        Unit.BYTES,
                        at -> moves.get(at).to().memoryBytes() == 0
                                ? null
                                : moves.get(at).to().memoryBytes()),
                Field.of(
                        "type",
                        "Machine type",
                        Unit.TEXT,
                        at -> moves.get(at).to().type().isEmpty()
                                ? null
                                : moves.get(at).to().type()),
                Field.of(
                        "price",
                        Prices.titled("An hour", currency),
                        Unit.DECIMAL,
                        at -> Prices.money(moves.get(at).to().price()))));
        fields.replaceAll(Field::notAdditive);
        return Table.of(fields, IntStream.range(0, moves.size()).boxed().toList())
                .noting(notices);
    }

    /** Size and use over the replayed time. */
    public Table sizes() {
        return sizes.noting(notices);
    }

    private void both(
            List<Field<Replayed>> fields, String id, String label, Unit unit, Field.Getter<Replay.Totals> value) {
        fields.add(Field.of(id, label, unit, row -> value.get(totals)));
        fields.add(Field.of("original-" + id, "Original", unit, row -> value.get(original)));
    }
}
