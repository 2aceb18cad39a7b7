package org.batchdeck.organization.internal.credential;

import java.math.BigDecimal;
import java.util.Map;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Credential;
import org.jspecify.annotations.Nullable;

/** What credentials have left of their budgets. */
public interface Balances {
    /** @param amount null when it is unknown */
    record Left(String budget, @Nullable BigDecimal amount, String unit) {}

    /** For each that has a budget in force; of several, the one that is nearest to being spent. It may wait. */
    Map<Credential.Ref, Left> of(Cluster cluster);
}
