package org.batchdeck.resources.internal.node.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.recording.Past;
import org.batchdeck.resources.internal.node.NodeOrders;
import org.batchdeck.resources.internal.node.NodeRow;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.batchdeck.resources.internal.node.PowerCommands;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.TimeTravel;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What is offered for selected nodes, in the table, on the map and in the editor. */
@Component
public final class NodeActions implements RowActions {
    private final Past past;
    private final Editors editors;

    @Activate
    public NodeActions(@Reference Past past, @Reference Editors editors) {
        this.past = past;
        this.editors = editors;
    }

    @Override
    public String dataset() {
        return NodesDataset.ID;
    }

    /** Only what would change one of the nodes is offered; what the connection cannot do is offered disabled. */
    @Override
    public List<Offer> on(Table rows, Desk desk) {
        NodeDialogs dialogs = new NodeDialogs(desk, editors);
        List<Offer> offers = new ArrayList<>();
        for (NodeVerb verb : NodeDialogs.VERBS) {
            if (isUseful(verb, rows, desk.cluster())) {
                offers.add(new Offer(
                        NodeDialogs.label(verb) + (NodeOrders.takesReason(verb) ? "…" : ""),
                        dialogs.orders().whyNot(verb).orElse(null),
                        shell -> dialogs.order(shell, verb, NodeRow.namesIn(rows))));
            }
        }
        offers.addAll(dialogs.editor().offers(() -> NodeRow.namesIn(rows)));
        if (desk.follower(new Link("jobs", "")) != null) {
            Runnable showJobs = () -> Optional.ofNullable(desk.follower(
                            new Link("jobs", Filter.term("hosts", HostList.compress(NodeRow.namesIn(rows))))))
                    .ifPresent(Runnable::run);
            offers.add(new Offer("Show Jobs", null, shell -> showJobs.run()));
            offers.add(new Offer(
                    "Jobs Back Then…",
                    null,
                    shell -> new TimeTravel(desk, past).ask(shell, "What Ran on These Nodes", showJobs)));
        }
        return offers;
    }

    /** A drain may give another reason, and the scheduler does not know what a configured command has done. */
    private static boolean isUseful(NodeVerb verb, Table rows, Cluster cluster) {
        return verb == NodeVerb.DRAIN
                || (NodeOrders.isConfigurable(verb)
                        && PowerCommands.whyNot(cluster).isEmpty())
                || IntStream.range(0, rows.size())
                        .anyMatch(index -> !(rows.source(index) instanceof NodeRow row) || !verb.holdsFor(row.node()));
    }
}
