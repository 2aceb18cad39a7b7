package org.batchdeck.statistics.internal;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code stats}: any metrics by any dimensions, as totals or as a series. */
@Component
public final class StatsDataset implements Dataset {
    public static final String ID = "stats";
    static final Parameter METRIC =
            new Parameter("metric", "Metrics, separated by commas.", "jobs,users,core-seconds,core-hours", List.of());
    static final Parameter BY = new Parameter("by", "Dimensions, separated by commas.", "", List.of());
    static final Parameter EVERY = new Parameter("every", "hour, day, week or month, for a series.", "", List.of());

    static final Parameter ONLY =
            new Parameter("only", "Only attempts with these values, as in user=ana,bo;queue=gpu.", "", List.of());

    private final History history;

    @Activate
    public StatsDataset(@Reference History history) {
        this.history = history;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Any metrics of the history, by any dimensions, as totals or as a series.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(METRIC, BY, EVERY, ONLY);
    }

    @Override
    public Table read(Request request) {
        List<Metric> metrics = choose("metric", METRIC.in(request), Metric.class);
        if (metrics.isEmpty()) {
            throw Fault.badInput("Name at least one metric, such as jobs or core-hours.");
        }
        String every = EVERY.in(request);
        Step step = every.isBlank() ? null : Words.choose("step", every, Step.class);
        return history.answer(
                request.clusters(),
                new Question(
                        metrics,
                        choose("dimension", BY.in(request), Dimension.class),
                        step,
                        request.period(),
                        request.zone(),
                        among(request)));
    }

    /** What the parameter {@code only} asks for. */
    static Map<Dimension, List<String>> among(Request request) {
        Map<Dimension, List<String>> among = new EnumMap<>(Dimension.class);
        for (String term : ONLY.in(request).split(";")) {
            if (!term.isBlank()) {
                String[] sides = term.split("=", 2);
                if (sides.length < 2 || Words.items(sides[1]).isEmpty()) {
                    throw Fault.badInput(
                            Words.quote(term) + " is not a dimension and its values, such as user=ana,bo.");
                }
                Dimension dimension = Words.choose("dimension", sides[0], Dimension.class);
                if (dimension == Dimension.STATE) {
                    Words.items(sides[1]).forEach(word -> Words.choose("state", word, JobState.class));
                }
                if (among.put(dimension, Words.items(sides[1])) != null) {
                    throw Fault.badInput("Name " + dimension.column().id() + " once, with commas between its values.");
                }
            }
        }
        return among;
    }

    private static <E extends Enum<E>> List<E> choose(String kind, String list, Class<E> type) {
        return Words.items(list).stream()
                .map(id -> Words.choose(kind, id, type))
                .distinct()
                .toList();
    }
}
