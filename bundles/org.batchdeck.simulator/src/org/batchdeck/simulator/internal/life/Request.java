package org.batchdeck.simulator.internal.life;

import java.util.Map;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/**
 * What someone asked for in submitting a job to the demo.
 *
 *
 */
public record Request(
        Settings<JobSetting> settings, @Nullable String reservation, int firstTask, int taskStep) {

    /** For a job that names no memory. */
    public static final long DEFAULT_MEMORY_PER_CORE = 2L << 30;

    /** Of the jobs that the demo's own users submit. */
    static final Request NONE = new Request(new Settings<JobSetting>(Map.of()), null, 1, 1);

    public boolean isOrdered() {
        return this != NONE;
    }

    public boolean isRestartable() {
        return !settings.has(JobSetting.RESTARTABLE) || settings.is(JobSetting.RESTARTABLE);
    }
}
