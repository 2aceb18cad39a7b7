package org.batchdeck.resources.internal.node.ui;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.recording.Past;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.TimeTravel;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What the Nodes table offers for its selection. */
@Component
public final class NodeActions implements RowActions {
    private final Past past;

    @Activate
    public NodeActions(@Reference Past past) {
        this.past = past;
    }

    @Override
    public String dataset() {
        return "nodes";
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        if (desk.follower(new Link("jobs", "")) == null) {
            return List.of();
        }
        Runnable showJobs = () -> {
            List<String> names = IntStream.range(0, rows.size())
                    .mapToObj(row -> String.valueOf(rows.value(row, "name")))
                    .toList();
            Optional.ofNullable(desk.follower(new Link("jobs", Filter.term("hosts", HostList.compress(names)))))
                    .ifPresent(Runnable::run);
        };
        return List.of(
                new Offer("Jobs", null, shell -> showJobs.run()),
                new Offer(
                        "Jobs Back Then…",
                        null,
                        shell -> new TimeTravel(desk, past).ask(shell, "What Ran on These Nodes", showJobs)));
    }
}
