package org.batchdeck.connector.dataset;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.text.Words;

/** One row of another dataset, picked by its {@code name}: what that row's editor shows. */
public abstract class OneRowDataset implements Dataset {
    /** The setting of its {@link Subject}s. */
    public static final String NAME = "name";

    private final String id;
    private final Dataset all;
    private final String key;

    /** @param id also the noun for a row */
    protected OneRowDataset(String id, Dataset all) {
        this(id, all, NAME);
    }

    /** @param key the column that tells the rows apart, where names do not */
    protected OneRowDataset(String id, Dataset all, String key) {
        this.key = key;
        this.id = id;
        this.all = all;
    }

    /** For {@link Dataset#subjectOf} of the dataset that has all rows. It is titled by the name's heading. */
    public static Optional<Subject> subject(String id, Dataset all, Table row) {
        String name = String.valueOf(row.value(0, NAME));
        return Optional.of(new Subject(
                row.columns().get(row.indexOf(NAME)).label() + " " + name, id, Map.of(NAME, name), all.id()));
    }

    public static String nameOf(Subject subject) {
        return subject.settings().getOrDefault(NAME, "");
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String description() {
        return "All that is known of one " + id + ".";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(new Parameter(NAME, "The " + id + "'s name.", "", List.of()));
    }

    @Override
    public Set<Part<?>> parts() {
        return all.parts();
    }

    @Override
    public List<Preset> presets() {
        return all.presets();
    }

    @Override
    public Table read(Request request) {
        Cluster cluster = request.onlyCluster();
        String name = parameters().getFirst().in(request).strip();
        if (name.isEmpty()) {
            throw Fault.badInput("Name the " + id + " with --set name=NAME.");
        }
        Table rows = all.read(request.with(Map.of()));
        int column = rows.indexOf(key);
        Table found = rows.rows(IntStream.range(0, rows.size())
                .filter(row -> name.equals(rows.value(row, column)))
                .limit(1)
                .toArray());
        if (found.size() == 0) {
            throw Fault.failed("Cluster " + cluster.name() + " has no " + id + " " + Words.oneLine(name) + ".");
        }
        return found;
    }
}
