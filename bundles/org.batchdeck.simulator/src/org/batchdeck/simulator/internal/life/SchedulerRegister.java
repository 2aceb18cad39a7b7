package org.batchdeck.simulator.internal.life;

import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.SchedulerSetting;
import org.batchdeck.simulator.internal.site.Site;

/** Records the scheduler's settings, on which nothing in the simulation depends. */
record SchedulerRegister(Site site) implements Register {
    @Override
    public boolean has(String name) {
        return name.equals(Control.SCHEDULER);
    }

    @Override
    public void apply(Edit edit) {
        site.configure(edit.settings(SchedulerSetting.class));
    }
}
