package org.batchdeck.resources.internal.map;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;

/** Counts the nodes of each value of one attribute by the classes of another. */
public final class Breakdown {
    private final List<Scale.Tally> values;
    private final List<Scale.Tally> classes;
    private final Table table;

    public Breakdown(Survey survey, Scale attribute, Scale against) {
        values = attribute.tallies(survey);
        classes = against.tallies(survey);
        List<Field<Integer>> fields = new ArrayList<>();
        fields.add(Field.of(
                "value",
                attribute.attribute().column().label(),
                Unit.TEXT,
                value -> values.get(value).shade().label()));
        fields.add(Field.of(
                "nodes", "Nodes", Unit.COUNT, value -> values.get(value).nodes().cardinality()));
        fields.add(Field.of(
                "cores", "Cores", Unit.COUNT, value -> values.get(value).cores()));
        for (String label : against.shades().stream().map(Shade::label).toList()) {
            String id = label.replace("%", "").replaceAll("[ –]", "-");
            fields.add(Field.of(
                    "nodes-" + id,
                    label,
                    Unit.COUNT,
                    value -> nodes(value, label).cardinality()));
        }
        table = Table.of(fields, IntStream.range(0, values.size()).boxed().toList())
                .noting(survey.rows().notices())
                .noting(attribute.attribute().notices())
                .noting(against.attribute().notices());
    }

    /** A row for each value, and after its nodes and cores a column for each class. */
    public Table table() {
        return table;
    }

    public List<Shade> classes() {
        return classes.stream().map(Scale.Tally::shade).toList();
    }

    /** Those of one row. */
    public BitSet nodes(int value) {
        return (BitSet) values.get(value).nodes().clone();
    }

    private BitSet nodes(int value, String label) {
        BitSet found = nodes(value);
        classes.stream().filter(one -> one.shade().label().equals(label)).forEach(one -> found.and(one.nodes()));
        return found;
    }
}
