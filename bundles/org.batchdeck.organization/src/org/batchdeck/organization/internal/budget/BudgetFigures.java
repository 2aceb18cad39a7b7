package org.batchdeck.organization.internal.budget;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.FigureSource;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The Overview's count of budgets that are spent, or nearly; nothing while there are none. */
@Component
public final class BudgetFigures implements FigureSource {
    private final Budgets budgets;

    @Activate
    public BudgetFigures(@Reference Budgets budgets) {
        this.budgets = budgets;
    }

    @Override
    public int order() {
        return 45;
    }

    @Override
    public boolean slow() {
        return true;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of();
    }

    @Override
    public List<Figure> figures(Snapshot snapshot) {
        return List.of();
    }

    @Override
    public List<Figure> figures(Cluster cluster, Snapshot snapshot) {
        List<Balance> balances = budgets.lately(cluster);
        return Stream.of(Map.entry("Spent", Balance.State.SPENT), Map.entry("Nearly spent", Balance.State.NEARLY_SPENT))
                .flatMap(entry -> {
                    Balance.State state = entry.getValue();
                    long count = balances.stream()
                            .filter(balance -> balance.state() == state)
                            .count();
                    return count == 0
                            ? Stream.empty()
                            : Stream.of(Figure.of("Budgets", entry.getKey(), Unit.COUNT, count)
                                    .opening(new Link(BudgetsDataset.ID, Filter.term("state", List.of(state.word()))))
                                    .toned(state.tone()));
                })
                .toList();
    }
}
