package org.batchdeck.organization.internal.budget;

import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.organization.internal.credential.Balances;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Gives the credentials' table its balances. */
@Component
public final class HolderBalances implements Balances {
    private final Budgets budgets;

    @Activate
    public HolderBalances(@Reference Budgets budgets) {
        this.budgets = budgets;
    }

    @Override
    public Map<Credential.Ref, Left> of(Cluster cluster) {
        // One that is unknown may be the tightest.
        return budgets.lately(cluster).stream()
                .sorted(Comparator.comparing(
                        (Balance one) -> Objects.requireNonNullElse(one.share(), Double.MAX_VALUE)))
                .collect(Collectors.toMap(
                        one -> one.budget().holder(),
                        one -> new Left(one.budget().name(), one.left(), one.unit()),
                        (looser, tighter) -> tighter));
    }
}
