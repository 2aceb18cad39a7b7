package org.batchdeck.organization.internal.budget;

import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.recording.Frozen;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code burn-down}: what is left of one budget at the end of each day. */
@Component(service = Dataset.class)
public final class BurnDownDataset implements Dataset {
    public static final String ID = "burn-down";
    private static final Parameter NAME = new Parameter(OneRowDataset.NAME, "The budget's name.", "", List.of());
    private final Budgets budgets;

    @Activate
    public BurnDownDataset(@Reference Budgets budgets) {
        this.budgets = budgets;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "What is left of one budget after each day of its period, at an even pace, and at its burn rate.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(NAME);
    }

    @Override
    public Table read(Request request) {
        String name = NAME.in(request).strip();
        if (name.isEmpty()) {
            throw Fault.badInput("Name the budget with --set name=NAME.");
        }
        Cluster cluster = request.onlyCluster();
        return BurnDown.of(Balance.named(name, budgets.balances(cluster)))
                .days()
                .noting(budgets.notices(Frozen.presentOf(cluster), request.zone()));
    }
}
