package org.batchdeck.reporting.internal;

import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.PeriodText;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Palette;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Everything that one export shows, read before it is laid out. A design's scripts know it as {@code batchdeck}. */
public final class Edition {
    public static final String SCRIPT_NAME = "batchdeck";
    private static final int MOST_READINGS = 3;

    private final Request request;
    private final Map<String, Table> tables;
    private final String period;
    private final Lettering lettering;
    private final Instant made = Instant.now();

    private Edition(Request request, Map<String, Table> tables, String period, Lettering lettering) {
        this.request = request;
        this.tables = tables;
        this.period = period;
        this.lettering = lettering;
    }

    /**
     * Reads again if records arrived meanwhile, so that the rows of a table add up to the total under it.
     *
     * @param queries by the name of the design's data set
     */
    public static Edition read(
            Datasets datasets, History history, Request request, Map<String, Query> queries, Lettering lettering) {
        boolean present = !queries.isEmpty()
                && queries.values().stream()
                        .noneMatch(
                                query -> datasets.get(query.dataset()).parts().isEmpty());
        Supplier<List<Coverage>> held = () -> present
                ? List.of()
                : request.clusters().stream().map(history::coverage).toList();
        for (int reading = 0; reading < MOST_READINGS; reading++) {
            List<Coverage> before = held.get();
            Map<String, Table> tables = new LinkedHashMap<>();
            queries.forEach(
                    (name, query) -> tables.put(name, datasets.read(query.dataset(), request.with(query.settings()))));
            if (held.get().equals(before)) {
                String period = present
                        ? Frozen.timeOf(request.clusters().getFirst())
                                .map(time -> "As it was at " + Unit.TIME.format(time, request.zone()))
                                .orElse("The present state")
                        : PeriodText.of(
                                request.period(),
                                Coverage.span(before, request.period()).orElse(null),
                                request.zone());
                return new Edition(request, tables, period, lettering);
            }
        }
        throw Fault.failed("The history kept changing while the report read it; try again when the imports are done.");
    }

    /** The rows of one of the design's data sets. */
    public Rows rows(String dataSet) {
        String name = Words.choose("data set", dataSet, tables.keySet(), id -> id);
        return new Rows(Objects.requireNonNull(tables.get(name)), request.zone(), lettering);
    }

    public String clusters() {
        return print(request.clusters().stream().map(Cluster::name).collect(Collectors.joining(", ")));
    }

    public String period() {
        return period;
    }

    public ZoneId zone() {
        return request.zone();
    }

    public String made() {
        return PeriodText.moment(made, request.zone());
    }

    /** What a reader must know before trusting the figures. */
    public List<String> notices() {
        return tables.values().stream()
                .flatMap(table -> table.notices().stream())
                .map(Notice::sentence)
                .distinct()
                .toList();
    }

    /** Text that does not come from {@link #rows}, made printable. */
    public String print(String text) {
        return lettering.print(text);
    }

    /** A number that the design worked out, in a {@link Unit} such as {@code ratio}; null is unknown. */
    public String format(String unit, @Nullable Double value) {
        return Words.choose("unit", unit, Unit.class).format(value, request.zone());
    }

    public String shorten(String name, int most) {
        return Lettering.shorten(name, most);
    }

    /** The palette's colour for a {@link Tone}, such as {@code active}, as CSS writes it. */
    public String colour(String tone) {
        return String.format(Locale.ROOT, "#%06X", Palette.LIGHT.of(Words.choose("tone", tone, Tone.class)));
    }
}
