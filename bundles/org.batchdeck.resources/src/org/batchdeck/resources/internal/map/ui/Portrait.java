package org.batchdeck.resources.internal.map.ui;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.resources.internal.map.Attributes;
import org.batchdeck.resources.internal.map.Breakdown;
import org.batchdeck.resources.internal.map.Floor;
import org.batchdeck.resources.internal.map.Scale;
import org.batchdeck.resources.internal.map.Survey;
import org.jspecify.annotations.Nullable;

/**
 * The cluster as the user has chosen to see it, made in the background.
 *
 * @param graph null unless it is shown
 */
record Portrait(
        Survey survey,
        Floor floor,
        @Nullable Scale core,
        @Nullable Scale rim,
        List<MapLegend.Section> legend,
        @Nullable Graph graph,
        List<Notice> notices) {
    record Graph(String attribute, String against, Breakdown counts) {}

    /** A remembered rim that this cluster lacks stays hidden. */
    static Portrait of(Datasets datasets, Documents documents, Request request, MapChoices choices) {
        Survey survey = Survey.read(datasets, documents, request);
        Attributes attributes =
                new Attributes(datasets, request, survey, Duration.ofSeconds(Durations.parse(choices.over())));
        Function<String, Scale> scale = id -> Scale.of(attributes.get(id), request.zone(), Scale.MOST_SHADES);
        Scale core = choices.core().isEmpty() ? null : scale.apply(choices.core());
        Scale rim = attributes.ids().contains(choices.rim()) ? scale.apply(choices.rim()) : null;
        List<MapLegend.Section> legend = new ArrayList<>();
        Set<Notice> notices = new LinkedHashSet<>(survey.rows().notices());
        Stream.of(core, rim).flatMap(Stream::ofNullable).forEach(shown -> {
            legend.add(new MapLegend.Section(shown == rim, shown.attribute().column(), shown.tallies(survey)));
            notices.addAll(shown.attribute().notices());
        });
        Graph graph = choices.graph()
                ? graph(
                        survey,
                        rim == null ? scale.apply("queues") : rim,
                        core == null ? scale.apply(Survey.STATE) : core)
                : null;
        return new Portrait(survey, new Floor(survey), core, rim, legend, graph, List.copyOf(notices));
    }

    private static Graph graph(Survey survey, Scale attribute, Scale against) {
        return new Graph(
                attribute.attribute().column().label(),
                against.attribute().column().label().toLowerCase(Locale.ROOT),
                new Breakdown(survey, attribute, against));
    }
}
