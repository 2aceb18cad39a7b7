package org.batchdeck.resources.internal.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.FigureSource;
import org.osgi.service.component.annotations.Component;

/** The Overview's slots per queue. */
@Component
public final class QueueFigures implements FigureSource {

    @Override
    public int order() {
        return 50;
    }

    @Override
    public Set<Part<?>> parts() {
        return QueueUse.PARTS;
    }

    @Override
    public List<Figure> figures(Snapshot snapshot) {
        List<Figure> figures = new ArrayList<>();
        for (QueueUse use : QueueUse.of(snapshot.find(Part.QUEUES).orElse(List.of()), snapshot)) {
            for (Slots slots : Slots.values()) {
                figures.add(Figure.of("Slots by queue", slots.label(), Unit.COUNT, slots.in(use))
                        .about(use.queue().name())
                        .opening(slots.rows(use))
                        .toned(slots.tone()));
            }
        }
        return figures;
    }
}
