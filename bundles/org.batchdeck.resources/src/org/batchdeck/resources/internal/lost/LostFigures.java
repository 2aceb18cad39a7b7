package org.batchdeck.resources.internal.lost;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.FigureSource;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Says on the Overview how many changes are lost, while there are any. */
@Component
public final class LostFigures implements FigureSource {
    private final LostChanges lost;

    @Activate
    public LostFigures(@Reference LostChanges lost) {
        this.lost = lost;
    }

    @Override
    public int order() {
        return 31;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of();
    }

    /** A snapshot alone does not tell. */
    @Override
    public List<Figure> figures(Snapshot snapshot) {
        return List.of();
    }

    @Override
    public List<Figure> figures(Cluster cluster, Snapshot snapshot) {
        Integer count;
        try {
            count = lost.count(cluster);
        } catch (Fault unreadable) {
            count = null;
        }
        return Objects.equals(count, 0)
                ? List.of()
                : List.of(Figure.of("Scheduler", "Lost changes", Unit.COUNT, count)
                        .opening(new Link(LostChanges.ID, ""))
                        .toned(Tone.WARNING)
                        .headlined("Lost changes"));
    }
}
