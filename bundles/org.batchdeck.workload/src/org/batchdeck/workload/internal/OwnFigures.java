package org.batchdeck.workload.internal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.FigureSource;
import org.osgi.service.component.annotations.Component;

/** The Overview's card for the current user. */
@Component
public final class OwnFigures implements FigureSource {
    private static final String SECTION = "You";

    @Override
    public int order() {
        return 40;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.IDENTITY, Part.JOBS);
    }

    @Override
    public List<Figure> figures(Snapshot snapshot) {
        Optional<Identity> identity = snapshot.find(Part.IDENTITY);
        Table jobs = identity.isPresent() ? JobFigures.table(snapshot) : null;
        String own = Filter.term("user", identity.map(Identity::user).orElse(""));
        return List.of(
                Figure.of(
                        SECTION, "User", Unit.TEXT, identity.map(Identity::user).orElse(null)),
                names("Groups", identity.map(Identity::groups), JobsDataset.ID, "group"),
                names("Accounts", identity.map(Identity::accounts), JobsDataset.ID, "account"),
                names("Queues", identity.map(Identity::queues), "queues", "name"),
                names("QoS", identity.map(Identity::qos), JobsDataset.ID, "qos"),
                Figure.counting(SECTION, "Running", jobs, new Link(JobsDataset.ID, own + " state:running")),
                Figure.counting(SECTION, "Pending", jobs, new Link(JobsDataset.ID, own + " state:pending")),
                Figure.counting(SECTION, "All jobs", jobs, new Link(JobsDataset.ID, own)));
    }

    private static Figure names(String label, Optional<List<String>> names, String dataset, String column) {
        Figure figure = Figure.of(SECTION, label, Unit.LIST, names.orElse(null));
        return names.filter(known -> !known.isEmpty())
                .map(known -> figure.opening(new Link(dataset, Filter.term(column, known))))
                .orElse(figure);
    }
}
