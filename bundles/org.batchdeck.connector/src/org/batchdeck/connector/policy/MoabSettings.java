package org.batchdeck.connector.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** The weights and caps of Moab's priority. As in Moab, only the minutes queued count until another weight is set. */
public final class MoabSettings {
    /** A group of subcomponents, whose sum is capped and then weighted. */
    public enum Component {
        SERVICE("Service"),
        TARGETS("Targets"),
        CREDENTIALS("Credentials"),
        FAIR_SHARE("Fair share"),
        RESOURCES("Resources"),
        ATTRIBUTES("Attributes"),
        USAGE("Usage");

        private final String label;

        Component(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        public Property weight() {
            return weightOf(name(), this, label, "Multiplies the sum of the subcomponents below.")
                    .usually("1");
        }

        public Property cap() {
            return capOf(name(), this, label, "The most that the sum of its subcomponents can be.");
        }
    }

    /** One value of a job, which is capped and then weighted. */
    public enum Subcomponent {
        QUEUE_TIME(Component.SERVICE, "Minutes queued", "The minutes for which the job has gained priority."),
        EXPANSION(Component.SERVICE, "Expansion factor", "1 + wait / time limit."),
        VIOLATION(Component.SERVICE, "Policy violation", "1 for a job that is over a soft limit, or else 0."),
        BYPASS(Component.SERVICE, "Times bypassed", "How often a job behind it has been backfilled."),
        DEADLINE(Component.SERVICE, "Nearness of deadline", "From 0 at submission to 100 when the job must start."),
        QUEUE_TIME_TARGET(
                Component.TARGETS,
                "Queue-time target",
                "Rises steeply from 0 to 100 as the wait nears its QoS's target."),
        EXPANSION_TARGET(
                Component.TARGETS,
                "Expansion target",
                "Rises steeply from 0 to 100 as the expansion factor nears its QoS's target."),
        USER(Component.CREDENTIALS, "User", "The user's priority."),
        GROUP(Component.CREDENTIALS, "Group", "The group's priority."),
        ACCOUNT(
                Component.CREDENTIALS,
                "Account",
                "The priority of the account, or of the nearest above it that has one."),
        QUEUE(Component.CREDENTIALS, "Queue", "The queue's priority."),
        QOS(Component.CREDENTIALS, "QoS", "The QoS's priority."),
        USER_SHARE(Component.FAIR_SHARE, "User's share", "The user's target less their usage, in percentage points."),
        GROUP_SHARE(Component.FAIR_SHARE, "Group's share", "The group's target less its usage, in percentage points."),
        ACCOUNT_SHARE(
                Component.FAIR_SHARE, "Account's share", "The account's target less its usage, in percentage points."),
        QUEUE_SHARE(Component.FAIR_SHARE, "Queue's share", "The queue's target less its usage, in percentage points."),
        QOS_SHARE(Component.FAIR_SHARE, "QoS's share", "The QoS's target less its usage, in percentage points."),
        USER_JOBS(
                Component.FAIR_SHARE,
                "User's jobs",
                "The user's running jobs. A negative weight favours those with few."),
        USER_CORES(Component.FAIR_SHARE, "User's cores", "The cores of the user's running jobs."),
        USER_CORE_SECONDS(Component.FAIR_SHARE, "User's core-seconds", "What the user's running jobs may still use."),
        NODES(Component.RESOURCES, "Nodes", "The nodes that the job asks for."),
        CORES(Component.RESOURCES, "Cores", "The cores that the job asks for."),
        MEMORY(Component.RESOURCES, "Memory", "The memory that the job asks for, in MiB."),
        SWAP(Component.RESOURCES, "Swap", "The swap that the job asks for, in MiB."),
        DISK(Component.RESOURCES, "Disk", "The disk that the job asks for, in MiB."),
        CORE_SECONDS(Component.RESOURCES, "Core-seconds", "The job's cores times its time limit."),
        PE(
                Component.RESOURCES,
                "PE",
                "The cluster's cores times the job's largest share of cores, memory, swap or disk."),
        WALL_TIME(Component.RESOURCES, "Wall time", "The job's time limit in seconds."),
        JOB_ATTRIBUTE(Component.ATTRIBUTES, "Job attribute", "The sum of the values of the job's attributes."),
        JOB_STATE(Component.ATTRIBUTES, "Job state", "The value of the job's state."),
        CONSUMED(Component.USAGE, "Consumed", "The core-seconds that a started job has had."),
        REMAINING(Component.USAGE, "Remaining", "The core-seconds that a started job may still have."),
        PERCENT_CONSUMED(Component.USAGE, "Percent consumed", "How much of its time limit a started job has had."),
        HUNGER(Component.USAGE, "Hunger", "The cores that a started job uses beyond those that it has.");

        private final Component component;
        private final String label;
        private final String help;

        Subcomponent(Component component, String label, String help) {
            this.component = component;
            this.label = label;
            this.help = help;
        }

        public Component component() {
            return component;
        }

        public String label() {
            return label;
        }

        public Property weight() {
            return weightOf(name(), component, label, help).usually(this == QUEUE_TIME ? "1" : "0");
        }

        public Property cap() {
            return capOf(name(), component, label, "The most that its value can be, before it is weighted.");
        }
    }

    public static final Property WITH_GPUS = value("GPU_JOB", "Asks for GPUs", "attribute");
    public static final Property PARALLEL = value("PARALLEL_JOB", "Has several nodes", "attribute");
    public static final Property RESTARTED = value("RESTARTED_JOB", "Has run before", "attribute");
    public static final Property WAITING = value("WAITING_JOB", "Waiting", "state");
    public static final Property RUNNING = value("RUNNING_JOB", "Running", "state");
    public static final Property SUSPENDED = value("SUSPENDED_JOB", "Suspended", "state");

    static final List<Property> ALL = all();

    private MoabSettings() {}

    private static List<Property> all() {
        List<Property> all = new ArrayList<>();
        for (Component component : Component.values()) {
            List<Subcomponent> parts = Stream.of(Subcomponent.values())
                    .filter(one -> one.component == component)
                    .toList();
            all.add(component.weight());
            parts.forEach(one -> all.add(one.weight()));
            if (component == Component.ATTRIBUTES) {
                all.addAll(List.of(WITH_GPUS, PARALLEL, RESTARTED, WAITING, RUNNING, SUSPENDED));
            }
            all.add(component.cap());
            parts.forEach(one -> all.add(one.cap()));
        }
        return List.copyOf(all);
    }

    private static Property weightOf(String name, Component component, String label, String help) {
        return Property.of(
                name + "_WEIGHT",
                PolicySections.group(PolicySections.PRIORITY, component.label),
                label + " weight",
                ValueForm.INTEGER,
                help);
    }

    private static Property capOf(String name, Component component, String label, String help) {
        return Property.of(
                name + "_CAP",
                PolicySections.group(PolicySections.PRIORITY, component.label + " caps"),
                label + " cap",
                ValueForm.DECIMAL,
                help + " Empty is no cap.");
    }

    private static Property value(String name, String label, String of) {
        return Property.of(
                        name + "_VALUE",
                        PolicySections.group(PolicySections.PRIORITY, Component.ATTRIBUTES.label),
                        label,
                        ValueForm.INTEGER,
                        "The value of this job " + of + ".")
                .usually("0");
    }
}
