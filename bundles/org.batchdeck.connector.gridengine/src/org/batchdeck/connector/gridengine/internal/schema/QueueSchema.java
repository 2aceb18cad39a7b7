package org.batchdeck.connector.gridengine.internal.schema;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** A cluster queue. Its values are those that hold where no host or host group has its own. */
public final class QueueSchema {
    public static final String OPEN = "open";
    public static final String STOPPED = "stopped";
    public static final Setting STATE = new State();
    public static final Setting HOSTS =
            Property.like(QueueSetting.HOSTS).helping("Such as n[01-04], besides those of its host groups.");
    public static final Setting HOST_GROUPS =
            Property.of("HOST_GROUPS", "General", "Host groups", ValueForm.NAMES, "Such as @allhosts.");

    public static final List<Attribute> ATTRIBUTES = Stream.of(
                    List.of(
                            Attribute.own("slots", "1", "General", "Slots", ValueForm.WHOLE, "On each of its nodes."),
                            Attribute.own(
                                    "seq_no",
                                    "0",
                                    "General",
                                    "Sequence number",
                                    ValueForm.WHOLE,
                                    "Of queues that suit a job, the lowest comes first, if the scheduler sorts by it."),
                            Attribute.own(
                                    "pe_list",
                                    Attribute.NONE,
                                    "General",
                                    "Parallel environments",
                                    ValueForm.NAMES,
                                    "Those that its jobs may ask for."),
                            Attribute.own(
                                    "qtype",
                                    Attribute.NONE,
                                    "General",
                                    "Kinds of job",
                                    ValueForm.CHOICES,
                                    "With neither, it takes only parallel and checkpointing jobs.",
                                    "batch",
                                    "interactive"),
                            Attribute.own(
                                    "calendar",
                                    Attribute.NONE,
                                    "General",
                                    "Calendar",
                                    ValueForm.NAME,
                                    "It disables or suspends the queue at set times."),
                            Attribute.common(Property.like(QueueSetting.LIMIT), "h_rt", Attribute.UNLIMITED),
                            Attribute.own(
                                    "s_rt",
                                    Attribute.UNLIMITED,
                                    "Limits",
                                    "Warn jobs after",
                                    ValueForm.DURATION,
                                    "A job that runs this long gets SIGUSR1."),
                            Attribute.own(
                                    "h_cpu",
                                    Attribute.UNLIMITED,
                                    "Limits",
                                    "CPU time limit",
                                    ValueForm.DURATION,
                                    "For each slot of a job."),
                            Attribute.own(
                                    "h_vmem",
                                    Attribute.UNLIMITED,
                                    "Limits",
                                    "Virtual memory limit",
                                    ValueForm.SIZE,
                                    "For each slot of a job."),
                            Attribute.pairs(
                                    "load_thresholds",
                                    "Limits",
                                    "Load thresholds",
                                    "Above these a node takes no more jobs, such as np_load_avg=1.75."),
                            Attribute.pairs(
                                    "suspend_thresholds",
                                    "Limits",
                                    "Suspend thresholds",
                                    "Above these a node's jobs are suspended."),
                            Attribute.pairs(
                                    "complex_values",
                                    "Limits",
                                    "Resources",
                                    "What it offers on each node, such as gpu=2.")),
                    Attribute.access(Property.like(QueueSetting.ACCOUNTS), Property.like(QueueSetting.DENIED_ACCOUNTS)),
                    List.of(
                            Attribute.own(
                                    "owner_list",
                                    Attribute.NONE,
                                    "Access",
                                    "Owners",
                                    ValueForm.NAMES,
                                    "Users who may disable and suspend it."),
                            Attribute.common(
                                    Property.of(
                                            "NICE",
                                            "Jobs",
                                            "Nice value",
                                            ValueForm.INTEGER,
                                            "Of its jobs' processes, from -20 to 20."),
                                    "priority",
                                    "0"),
                            Attribute.own(
                                    "rerun",
                                    "FALSE",
                                    "Jobs",
                                    "Restart jobs",
                                    ValueForm.FLAG,
                                    "After their node has failed, unless they say otherwise."),
                            Attribute.own(
                                    "shell",
                                    "/bin/sh",
                                    "Jobs",
                                    "Shell",
                                    ValueForm.PATH,
                                    "It runs scripts that name none."),
                            Attribute.own(
                                    "tmpdir",
                                    "/tmp",
                                    "Jobs",
                                    "Temporary folder",
                                    ValueForm.PATH,
                                    "Each job gets its own folder in it."),
                            Attribute.own(
                                    "prolog",
                                    Attribute.NONE,
                                    "Jobs",
                                    "Prolog",
                                    ValueForm.LINE,
                                    "A program that runs before each job."),
                            Attribute.own(
                                    "epilog",
                                    Attribute.NONE,
                                    "Jobs",
                                    "Epilog",
                                    ValueForm.LINE,
                                    "A program that runs after each job.")))
            .flatMap(List::stream)
            .toList();

    private static final String BY_LISTS = "Grid Engine admits to a queue by access lists; name those instead.";
    private static final String NO_QOS = "Grid Engine has no QoS.";

    public static final Schema SCHEMA = new Schema(
            Equipment.QUEUE,
            "queue",
            Stream.concat(
                            Stream.of(STATE, HOSTS, HOST_GROUPS),
                            ATTRIBUTES.stream().map(Attribute::setting))
                    .toList(),
            Set.of(),
            Map.of(
                    QueueSetting.DEFAULT,
                    "Grid Engine has no default queue: a job goes to any that suits it.",
                    QueueSetting.PRIORITY,
                    "In Grid Engine a queue has no part in its jobs' priority; its sequence number orders the queues.",
                    QueueSetting.DEFAULT_LIMIT,
                    "In Grid Engine a job that asks for no time limit gets its queue's.",
                    QueueSetting.MAX_NODES,
                    "Grid Engine's queues do not limit a job's nodes.",
                    QueueSetting.USERS,
                    BY_LISTS,
                    QueueSetting.GROUPS,
                    BY_LISTS,
                    QueueSetting.QOS,
                    NO_QOS,
                    QueueSetting.DENIED_QOS,
                    NO_QOS),
            Map.of());

    /** Grid Engine has one way to close a queue, so both words for it mean the same. */
    private record State() implements Setting {
        private static final Property PLAIN = Property.like(QueueSetting.STATE)
                .taking(ValueForm.CHOICE, OPEN, STOPPED)
                .usually(OPEN)
                .helping("Stopped starts no jobs. Grid Engine accepts jobs for a queue in any state.");

        @Override
        public String name() {
            return PLAIN.name();
        }

        @Override
        public Description description() {
            return PLAIN.description();
        }

        @Override
        public String normal(String typed, ZonedDateTime now) {
            return typed.strip().equalsIgnoreCase(QueueState.CLOSED.word()) ? STOPPED : PLAIN.normal(typed, now);
        }

        @Override
        public boolean same(String one, String other) {
            return PLAIN.same(one, other);
        }
    }

    private QueueSchema() {}

    /** @param object as {@code qconf -sq} shows it; empty where that is denied */
    public static Map<String, String> settings(Map<String, String> object, boolean closed) {
        Map<String, String> settings = Attribute.settings(ATTRIBUTES, object);
        Map<Boolean, List<String>> listed = Stanzas.items(object.get("hostlist")).stream()
                .collect(Collectors.partitioningBy(name -> name.startsWith("@")));
        settings.put(STATE.id(), closed ? STOPPED : OPEN);
        settings.put(HOSTS.id(), HostList.compress(listed.getOrDefault(false, List.of())));
        settings.put(HOST_GROUPS.id(), String.join(",", listed.getOrDefault(true, List.of())));
        settings.values().removeIf(String::isEmpty);
        return Map.copyOf(settings);
    }
}
