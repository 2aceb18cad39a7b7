package org.batchdeck.connector.overview;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** The dataset {@code overview}: each row's source is a {@link Figure}. */
@Component(service = Dataset.class)
public final class Overview extends LiveDataset<Figure> {
    public static final String ID = "overview";

    private final List<FigureSource> sources;
    private final @Nullable Map<FigureSource, List<Figure>> given;

    @Activate
    public Overview(@Reference(policyOption = ReferencePolicyOption.GREEDY) List<FigureSource> sources) {
        this(sources, null);
    }

    private Overview(List<FigureSource> sources, @Nullable Map<FigureSource, List<Figure>> given) {
        this.given = given;
        this.sources = sources.stream()
                .sorted(Comparator.comparingInt(FigureSource::order))
                .toList();
    }

    public List<FigureSource> slowSources() {
        return sources.stream().filter(FigureSource::slow).toList();
    }

    /** One that waits for no slow source, and takes these for their figures. */
    public Overview given(Map<FigureSource, List<Figure>> figures) {
        return new Overview(sources, figures);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The cluster at a glance, with the dataset and filter behind each count.";
    }

    @Override
    public Set<Part<?>> parts() {
        return sources.stream().flatMap(source -> source.parts().stream()).collect(Collectors.toSet());
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of("Summary", "section subject figure value"));
    }

    @Override
    protected List<Field<Figure>> fields() {
        return List.of(
                Field.of("section", "Section", Unit.TEXT, Figure::section),
                Field.of("subject", "Subject", Unit.TEXT, Figure::subject),
                Field.of("figure", "Figure", Unit.TEXT, Figure::label),
                Field.of("value", "Value", Unit.MIXED, Figure::quantity),
                Field.of(
                        "dataset",
                        "Dataset",
                        Unit.TEXT,
                        figure -> figure.link() == null ? null : figure.link().dataset()),
                Field.of(
                        "filter",
                        "Filter",
                        Unit.TEXT,
                        figure -> figure.link() == null ? null : figure.link().filter()));
    }

    @Override
    protected List<Figure> rows(Snapshot snapshot, Request oneCluster) {
        if (parts().stream().allMatch(part -> snapshot.find(part).isEmpty())) {
            snapshot.get(Part.SCHEDULER);
        }
        return sources.stream()
                .flatMap(source -> (given != null && source.slow()
                                ? given.getOrDefault(source, source.figures(snapshot))
                                : source.figures(oneCluster.clusters().getFirst(), snapshot))
                        .stream())
                .toList();
    }
}
