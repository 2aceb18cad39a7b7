package org.batchdeck.simulator.trial;

import java.util.function.DoubleConsumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.setting.Settings;

/** All that decides a run: equal set-ups give equal results. */
public record TrialSetup(Workload workload, Plant plant, PolicyModel policy, Settings<TrialSetting> settings) {
    /** Without the settings that only chose the workload and the machine, so that they do not tell set-ups apart. */
    public TrialSetup {
        settings = settings.only(setting -> setting.description().section().equals("Use")
                || setting == TrialSetting.MOST_WAITING
                || setting == TrialSetting.LOAD
                || setting == TrialSetting.QUEUE_DEPTH);
        if (settings.has(TrialSetting.LOAD) && settings.has(TrialSetting.QUEUE_DEPTH)) {
            throw Fault.badInput("Either scale the load or hold a queue depth, not both.");
        }
    }

    /** With the jobs arriving as they really did. */
    public TrialSetup unscaled() {
        return new TrialSetup(
                workload,
                plant,
                policy,
                settings.only(setting -> setting != TrialSetting.LOAD && setting != TrialSetting.QUEUE_DEPTH));
    }

    /** @see TrialRun#complete */
    public TrialResult run(DoubleConsumer progress) {
        return new TrialRun(this).complete(progress);
    }
}
