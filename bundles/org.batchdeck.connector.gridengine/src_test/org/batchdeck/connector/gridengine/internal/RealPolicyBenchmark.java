package org.batchdeck.connector.gridengine.internal;

import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The whole of {@link RealPolicyTest}, which takes twice as long. */
@EnabledIfEnvironmentVariable(named = Bed.VARIABLE, matches = ".+", disabledReason = Bed.ABSENT)
class RealPolicyBenchmark extends RealPolicyTest {
    @Override
    boolean isThorough() {
        return true;
    }
}
