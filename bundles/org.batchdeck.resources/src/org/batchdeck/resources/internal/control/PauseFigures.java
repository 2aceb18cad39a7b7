package org.batchdeck.resources.internal.control;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.FigureSource;
import org.osgi.service.component.annotations.Component;

/** Puts a pause first on the Overview, and nothing while jobs start. */
@Component
public final class PauseFigures implements FigureSource {
    private static final String SECTION = "No job starts";

    @Override
    public int order() {
        return 5;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.SCHEDULER, Part.QUEUES);
    }

    @Override
    public List<Figure> figures(Snapshot snapshot) {
        boolean switchedOff =
                snapshot.find(Part.SCHEDULER).filter(Scheduler::paused).isPresent();
        return Scheduling.of(switchedOff, snapshot, Pause.NONE) != Scheduling.PAUSED
                ? List.of()
                : List.of(
                        Figure.of(SECTION, "Scheduling", Unit.STATE, Scheduling.PAUSED)
                                .toned(Tone.WARNING)
                                .opening(new Link(ControlDatasets.STATE, ""))
                                .headlined("Scheduling"),
                        Figure.of(
                                SECTION,
                                "Cause",
                                Unit.TEXT,
                                switchedOff ? "It is switched off" : "All queues are stopped"));
    }
}
