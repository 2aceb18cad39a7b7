package org.batchdeck.simulator.trial;

import java.time.ZonedDateTime;
import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;

/** What can be said of a trial besides its policy. */
public enum TrialSetting implements Setting {
    NODES("Machine", "Nodes", ValueForm.COUNT, "So many equal nodes, in place of the cluster's or the log's."),
    CORES(
            "Machine",
            "Cores per node",
            ValueForm.COUNT,
            "With no number of nodes, the machine is one pool of so many cores."),
    MEMORY(
            "Machine",
            "Memory per node",
            ValueForm.SIZE,
            "Such as 256G. Without it, the memory of described nodes is no limit."),
    GPUS("Machine", "GPUs per node", ValueForm.WHOLE, "Without it, the GPUs of described nodes are no limit."),
    MACHINE(
            "Machine",
            "File of node types",
            ValueForm.PATH,
            "A CSV file with the columns cores and count, and perhaps name, memory, gpus and queues."),
    LOAD("Workload", "Load", ValueForm.DECIMAL, "With 1.2, jobs arrive 20% faster."),
    QUEUE_DEPTH("Workload", "Queue depth", ValueForm.COUNT, "The next job arrives whenever fewer than so many wait."),
    MOST_WAITING(
            "Workload",
            "Most waiting",
            ValueForm.COUNT,
            "No more jobs arrive once more wait. By default 3,000 more than twice the most that really did."),
    WARM_UP(
            "Workload",
            "Warm-up",
            ValueForm.DURATION,
            "The time before the period whose usage fair share remembers. By default 7d."),
    CPU_MEAN(
            "Use",
            "Mean CPU use",
            ValueForm.DECIMAL,
            "The share of its cores that a job uses, where none is recorded. By default 1."),
    CPU_DEVIATION(
            "Use", "Deviation of CPU use", ValueForm.DECIMAL, "The standard deviation of that share. By default 0."),
    MEMORY_MEAN(
            "Use",
            "Mean memory use",
            ValueForm.DECIMAL,
            "The share of its memory that a job uses, where none is recorded. By default 1."),
    MEMORY_DEVIATION(
            "Use", "Deviation of memory use", ValueForm.DECIMAL, "The standard deviation of that share. By default 0."),
    SEED("Use", "Seed", ValueForm.WHOLE, "The same seed draws the same shares."),
    ADD_NODES("Changes", "Add nodes", ValueForm.WHOLE, "So many more, like the most common node."),
    ADD_LIKE("Changes", "Add nodes like", ValueForm.NAME, "The node whose size and queues the added ones have."),
    REMOVE_NODES("Changes", "Remove nodes", ValueForm.HOSTS, "A host list, or a number of the most common nodes."),
    MAINTENANCE_START(
            "Changes", "Maintenance from", ValueForm.TIME, "A time in the period. No job may run into the window."),
    MAINTENANCE_DURATION("Changes", "Maintenance lasts", ValueForm.DURATION, "Such as 8h."),
    MAINTENANCE_NODES("Changes", "Nodes in maintenance", ValueForm.HOSTS, "By default all.");

    private final Description description;

    TrialSetting(String section, String label, ValueForm form, String help) {
        description = new Description(section, label, form, help, List.of());
    }

    @Override
    public Description description() {
        return description;
    }

    /** Whether a comparison applies it to the edited side alone. The others hold for both. */
    public boolean isChange() {
        return description.section().equals("Changes");
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        String normal = Setting.super.normal(typed, now);
        boolean share = this == CPU_MEAN || this == CPU_DEVIATION || this == MEMORY_MEAN || this == MEMORY_DEVIATION;
        if (!normal.isEmpty() && share && Double.parseDouble(normal) > 1) {
            throw refusal("It is a share from 0 to 1, such as 0.6.");
        }
        if (!normal.isEmpty()
                && this == LOAD
                && (Double.parseDouble(normal) < 0.01 || Double.parseDouble(normal) > 100)) {
            throw refusal("It is a factor from 0.01 to 100, such as 1.2.");
        }
        if (!normal.isEmpty() && description.form() == ValueForm.DURATION && Long.parseLong(normal) > 3650L * 86_400) {
            throw refusal("It is at most 3650d.");
        }
        return normal;
    }

    static double decimal(Settings<TrialSetting> settings, TrialSetting setting, double unset) {
        return settings.text(setting).map(Double::valueOf).orElse(unset);
    }
}
