package org.batchdeck.connector.change;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.transport.Output;
import org.jspecify.annotations.Nullable;

/**
 * What a change came to, item by item.
 *
 * @param undo actions that give the changed items their earlier state back; none if that cannot be done
 * @param printed by the typed commands among them, in order
 * @param id its id in the audit log; null when there was nothing to run
 */
public record Outcome(
        List<Row> rows,
        List<Action> undo,
        List<Notice> notices,
        List<Output> printed,
        @Nullable String id) {

    /** One item of one action. */
    public record Row(String item, String kind, Result result) {}

    public boolean succeeded() {
        return rows.stream().allMatch(row -> row.result().verdict().succeeded());
    }

    /** Such as "4,998 done, 2 failed". */
    public String summary() {
        Map<Result.Verdict, Long> counts = rows.stream()
                .collect(Collectors.groupingBy(row -> row.result().verdict(), TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .map(count -> Unit.COUNT.format(count.getValue(), ZoneOffset.UTC) + " "
                        + count.getKey().word().replace('-', ' '))
                .collect(Collectors.joining(", "));
    }

    public Table table() {
        List<Field<Row>> fields = List.of(
                Field.of("item", "Item", Unit.TEXT, Row::item),
                Field.of("action", "Action", Unit.TEXT, Row::kind),
                Field.of("result", "Result", Unit.STATE, row -> row.result().verdict()),
                Field.of("remark", "Remark", Unit.TEXT, row -> row.result().remark()));
        return Table.of(fields, rows).noting(notices);
    }

    Outcome logged(String as, List<Notice> trouble) {
        return new Outcome(
                rows, undo, Stream.concat(notices.stream(), trouble.stream()).toList(), printed, as);
    }
}
