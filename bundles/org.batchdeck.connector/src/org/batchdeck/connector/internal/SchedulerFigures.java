package org.batchdeck.connector.internal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.FigureSource;
import org.osgi.service.component.annotations.Component;

/** The Overview's card for the scheduler itself. */
@Component
public final class SchedulerFigures implements FigureSource {
    private static final String SECTION = "Scheduler";

    @Override
    public int order() {
        return 30;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.SCHEDULER);
    }

    @Override
    public List<Figure> figures(Snapshot snapshot) {
        Optional<Scheduler> scheduler = snapshot.find(Part.SCHEDULER);
        boolean answers = snapshot.reading(Part.SCHEDULER).map(Reading::failure).isEmpty();
        return List.of(
                text("Name", scheduler.map(Scheduler::name)),
                text("Software", scheduler.map(Scheduler::software)),
                text("Host", scheduler.map(Scheduler::host)),
                text("Port", scheduler.map(Scheduler::port)),
                text("Mode", scheduler.map(Scheduler::mode)),
                text("Status", answers ? scheduler.map(Scheduler::status) : Optional.of("not answering")),
                Figure.of(
                        SECTION,
                        "Accounting",
                        Unit.FLAG,
                        scheduler.map(Scheduler::accounting).orElse(null)));
    }

    private static Figure text(String label, Optional<?> value) {
        return Figure.of(SECTION, label, Unit.TEXT, value.orElse(null));
    }
}
