package org.batchdeck.connector.model;

import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What schedulers commonly hold of a node. A driver's {@code Schema} says which of these it has, and adds its own. */
public enum NodeSetting implements Setting {
    FEATURES("General", "Features", ValueForm.NAMES, "What jobs can ask for it by."),
    QUEUES("General", "Queues", ValueForm.NAMES, "Those that it serves."),
    WEIGHT("General", "Weight", ValueForm.WHOLE, "Of nodes that suit a job, those with the lowest are taken first."),
    SPEED("General", "Relative speed", ValueForm.DECIMAL, "Against the cluster's usual node, which is 1."),
    COMMENT("General", "Comment", ValueForm.LINE, "Any text on one line."),
    CORES("Hardware", "Cores", ValueForm.COUNT, "What the scheduler may allocate."),
    MEMORY("Hardware", "Memory", ValueForm.SIZE, "Such as 256G."),
    GPUS("Hardware", "GPUs", ValueForm.WHOLE, "How many it has."),
    MAX_JOBS("Limits", "Most jobs", ValueForm.WHOLE, "Running on it at once."),
    MAX_JOBS_PER_USER("Limits", "Most jobs per user", ValueForm.WHOLE, "Running on it at once."),
    MAX_LOAD("Limits", "Highest load", ValueForm.DECIMAL, "Above this load average it takes no more jobs."),
    MAX_CORES_PER_QUEUE(
            "Limits", "Most cores per queue", ValueForm.WHOLE, "What the jobs of one queue may hold on it."),
    MAX_PE_PER_JOB("Limits", "Most PE per job", ValueForm.DECIMAL, "In processor equivalents."),
    MAX_IO("Limits", "Most I/O", ValueForm.SIZE, "Above this many bytes a second it takes no more jobs.");

    private final Description description;

    NodeSetting(String section, String label, ValueForm form, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }
}
