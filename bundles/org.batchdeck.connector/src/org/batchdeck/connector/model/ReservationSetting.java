package org.batchdeck.connector.model;

import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What a scheduler holds of a reservation. Its nodes are named, counted, or follow from a number of tasks. */
public enum ReservationSetting implements Setting {
    NAME("General", "Name", ValueForm.NAME, "What jobs ask for it by."),
    START("General", "Start", ValueForm.TIME, "Such as 2027-03-10T08:00, tomorrow or +2h. By default now."),
    DURATION("General", "Duration", ValueForm.DURATION, "Such as 4h or 2d."),
    ENDLESS("General", "Without end", ValueForm.FLAG, "It lasts until it is deleted."),
    /** The scheduler's own recurrence: it moves the reservation on each time that it ends. */
    REPEAT("General", "Repeat", ValueForm.CHOICE, "How it comes back.", "daily", "weekdays", "weekends", "weekly"),
    HOSTS("Resources", "Node list", ValueForm.HOSTS, "Whole nodes by name, such as n[01-04]."),
    NODES("Resources", "Nodes", ValueForm.COUNT, "Or a number of whole nodes, which the scheduler picks."),
    TASKS("Resources", "Tasks", ValueForm.COUNT, "Or a number of tasks, of the shape below."),
    TASK_CORES("Resources", "Cores per task", ValueForm.COUNT, "By default 1."),
    TASK_MEMORY("Resources", "Memory per task", ValueForm.SIZE, "Such as 4G."),
    FEATURES("Resources", "Features", ValueForm.NAMES, "Each node must have all of these."),
    QUEUE("Resources", "Queue", ValueForm.NAME, "The nodes are taken from this one."),
    USERS("Access", "Users", ValueForm.NAMES, "Whose jobs may run in it."),
    GROUPS("Access", "Groups", ValueForm.NAMES, "Whose members' jobs may run in it."),
    ACCOUNTS("Access", "Accounts", ValueForm.NAMES, "Whose jobs may run in it."),
    QOS("Access", "QoS", ValueForm.NAMES, "Jobs with one of these may run in it."),
    QUEUES("Access", "Queues", ValueForm.NAMES, "Jobs of these may run in it."),
    MAINTENANCE("Flags", "Maintenance", ValueForm.FLAG, "Its time counts as planned downtime."),
    OVER_JOBS("Flags", "Despite running jobs", ValueForm.FLAG, "It is made even where jobs will still be running."),
    EXCLUSIVE("Flags", "Exclusive", ValueForm.FLAG, "It may not overlap another reservation."),
    SINGLE_USE("Flags", "Single use", ValueForm.FLAG, "It ends when its jobs have."),
    BY_NAME("Flags", "Only by name", ValueForm.FLAG, "Only jobs that ask for it run in it."),
    OWNER_PREEMPTS("Flags", "Owner preempts", ValueForm.FLAG, "The owner's jobs may stop others' in it."),
    FLEXIBLE_NODES("Flags", "Flexible in nodes", ValueForm.FLAG, "The scheduler may exchange its nodes for others."),
    FLEXIBLE_TIME("Flags", "Flexible in time", ValueForm.FLAG, "Its jobs may start before it, or end after it.");

    private final Description description;

    ReservationSetting(String section, String label, ValueForm form, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }
}
