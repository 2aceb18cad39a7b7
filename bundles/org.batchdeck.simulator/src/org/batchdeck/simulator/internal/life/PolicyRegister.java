package org.batchdeck.simulator.internal.life;

import java.util.List;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.simulator.Priority;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.site.Site;

/** Changes the policy, which the simulation then adopts. */
record PolicyRegister(Site site) implements Register {
    @Override
    public boolean has(String name) {
        return name.equals(PolicyKind.POLICY.id());
    }

    @Override
    public void prepare(Edit edit) {
        // A simulation refuses a policy that makes no sense.
        new Simulation(
                site.layout().machine(),
                new PolicyModel(site.policy().with(edit.values()).settings(), List.of()),
                Priority.SUBMIT_ORDER,
                0);
    }

    @Override
    public void apply(Edit edit) {
        site.amend(edit.values());
    }
}
