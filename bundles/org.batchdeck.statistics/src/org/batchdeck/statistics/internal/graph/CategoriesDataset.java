package org.batchdeck.statistics.internal.graph;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.recording.Window;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.sampling.Category;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code node-categories}. */
@Component
public final class CategoriesDataset implements Dataset {
    public static final String ID = "node-categories";

    public static final Parameter FOLD = new Parameter(
            "fold", "Groups to sum up, separated by commas: in-service, out-of-service, failure.", "", List.of());

    private static final List<Field<Row>> FIELDS = List.of(
            Field.of("from", "From", Unit.TIME, Row::from),
            Field.of("to", "To", Unit.TIME, Row::to),
            Field.of("category", "Category", Unit.TEXT, row -> row.category.id()),
            Field.of("nodes", "Nodes", Unit.NUMBER, Row::nodes),
            Field.of("share", "Share", Unit.RATIO, Row::share));

    private final Samples samples;

    /** @param nodes the mean over the stretch */
    public record Row(
            Instant from,
            Instant to,
            Category category,
            double nodes,
            @Nullable Double share) {}

    @Activate
    public CategoriesDataset(@Reference Samples samples) {
        this.samples = samples;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The mean number of nodes that were active, reserved, idle, in maintenance, failed or unknown, over time.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(FOLD, Window.STEP);
    }

    @Override
    public Table read(Request request) {
        List<Category> groups = Stream.of(Category.values())
                .filter(category -> !category.isLeaf())
                .toList();
        Set<Category> folded = Words.items(FOLD.in(request)).stream()
                .map(id -> Words.choose("group", id, groups, Category::id))
                .collect(Collectors.toSet());
        List<Category> shown = Category.unfolded(folded).stream()
                .filter(category -> category.isLeaf() || folded.contains(category))
                .toList();
        Map<String, Category> leaves =
                Category.leaves().stream().collect(Collectors.toMap(Category::gauge, leaf -> leaf));
        Samples.Answer answer =
                samples.read(request, Scope.CLUSTER, List.of(), List.copyOf(leaves.keySet()), Window.STEP.in(request));
        List<Row> rows = new ArrayList<>();
        for (List<Point> stretch : answer.points().stream()
                .collect(Collectors.groupingBy(Point::from, TreeMap::new, Collectors.toList()))
                .values()) {
            double all = stretch.stream().mapToDouble(Point::mean).sum();
            for (Category category : shown) {
                double nodes = stretch.stream()
                        .filter(point -> category.holds(Objects.requireNonNull(leaves.get(point.gauge()))))
                        .mapToDouble(Point::mean)
                        .sum();
                rows.add(new Row(
                        stretch.getFirst().from(), stretch.getFirst().to(), category, nodes, Totals.ratio(nodes, all)));
            }
        }
        return Table.of(FIELDS, rows).noting(answer.notices());
    }
}
