package org.batchdeck.statistics.internal;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.statistics.internal.chart.ChartQuery;
import org.batchdeck.statistics.internal.chart.ChartRow;
import org.batchdeck.statistics.internal.chart.ChartSpec;
import org.batchdeck.statistics.internal.chart.NamedCharts;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code chart}: the numbers of a chart of the builder. Its rows are {@link ChartRow}s. */
@Component
public final class ChartDataset implements Dataset {
    public static final String ID = "chart";
    private static final Parameter TITLE =
            new Parameter("title", "A quick or saved chart to start from, such as \"Wait by QoS\".", "", List.of());

    private final History history;
    private final Documents documents;

    @Activate
    public ChartDataset(@Reference History history, @Reference Documents documents) {
        this.history = history;
        this.documents = documents;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The numbers of a quick chart, a saved one, or any that the chart builder makes.";
    }

    @Override
    public List<Parameter> parameters() {
        return Stream.concat(Stream.of(TITLE), ChartSpec.PARAMETERS.stream()).toList();
    }

    @Override
    public Table read(Request request) {
        String title = TITLE.in(request);
        Map<String, String> settings = new HashMap<>(
                title.isBlank()
                        ? Map.of()
                        : new NamedCharts(
                                        documents, request.clusters().getFirst().name())
                                .get(title));
        settings.putAll(request.settings());
        return new ChartQuery(
                        history,
                        documents,
                        request,
                        ChartSpec.of(settings),
                        listed(settings.getOrDefault(ChartSpec.ONLY.id(), "")))
                .table(Instant.now());
    }

    /** @throws Fault when the text is no value for {@link ChartSpec#ONLY} */
    public static Map<Dimension, List<String>> listed(String only) {
        return StatsDataset.among(
                new Request(List.of(), Period.ALL, ZoneOffset.UTC, Map.of(StatsDataset.ONLY.id(), only)));
    }
}
