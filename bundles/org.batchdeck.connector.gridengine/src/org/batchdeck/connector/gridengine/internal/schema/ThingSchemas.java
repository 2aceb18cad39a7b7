package org.batchdeck.connector.gridengine.internal.schema;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** Grid Engine's own kinds of object that belong to its policy. */
public final class ThingSchemas {
    public static final PolicyKind SHARE_NODE = new PolicyKind("share-node");
    public static final PolicyKind COMPLEX = new PolicyKind("complex");
    public static final PolicyKind ENVIRONMENT = new PolicyKind("parallel-environment");
    public static final PolicyKind HOST_GROUP = new PolicyKind("host-group");

    public static final Property SHARES = Property.of(
                    "SHARES",
                    PolicySections.FAIR_SHARE,
                    "Shares",
                    ValueForm.WHOLE,
                    "Against the others under the same node.")
            .usually("1");
    public static final Setting BELOW = new Branches(
            "BELOW",
            new Setting.Description(
                    PolicySections.FAIR_SHARE,
                    "Nodes below",
                    ValueForm.LINE,
                    "With their shares, as in alice=5,default=1,lab=2,lab/bob=1.",
                    List.of()));

    public static final Setting HOSTS =
            Property.of("HOSTS", PolicySections.NODES, "Nodes", ValueForm.HOSTS, "Those that it names itself.");
    public static final Setting GROUPS = Property.of(
            "HOST_GROUPS", PolicySections.NODES, "Host groups", ValueForm.NAMES, "Their nodes are in it too.");

    /** The columns of {@code qconf -sc} after the name, in order. */
    public static final List<Attribute> COLUMNS = List.of(
            Attribute.own(
                    "shortcut",
                    "",
                    PolicySections.NODES,
                    "Shortcut",
                    ValueForm.NAME,
                    "A second name; at first its own."),
            Attribute.own(
                    "type",
                    "int",
                    PolicySections.NODES,
                    "Type",
                    ValueForm.CHOICE,
                    "A cstring ignores case, and a restring takes patterns.",
                    "int double time memory bool string cstring restring host".split(" ")),
            Attribute.own(
                    "relation",
                    "",
                    PolicySections.NODES,
                    "Relation",
                    ValueForm.CHOICE,
                    "Of the request to what a node has; at first <= for amounts, else ==.",
                    "== <= >= < > != excl".split(" ")),
            Attribute.own(
                    "requestable",
                    "yes",
                    PolicySections.NODES,
                    "Requestable",
                    ValueForm.CHOICE,
                    "If forced, only jobs that ask for it run where it is.",
                    "yes",
                    "no",
                    "forced"),
            Attribute.own(
                    "consumable",
                    "no",
                    PolicySections.NODES,
                    "Consumable",
                    ValueForm.CHOICE,
                    "Whether jobs use it up: yes for each slot, job for once.",
                    "no",
                    "yes",
                    "job"),
            Attribute.shaped(
                    "default",
                    "0",
                    PolicySections.NODES,
                    "Default request",
                    "What a job that names none uses of a consumable.",
                    "(?i)\\d[\\d.:]{0,20}[kmgt]?|true|false",
                    "an amount such as 1, 2G or 1:00:00"),
            Attribute.shaped(
                    "urgency",
                    "0",
                    PolicySections.NODES,
                    "Urgency",
                    "What each unit of it adds to the urgency of a job that asks for it.",
                    "-?\\d{1,15}(\\.\\d{1,9})?",
                    "a number"));

    private static final String ACCESS = PolicySections.group(PolicySections.JOBS, "Access");
    private static final String START = PolicySections.group(PolicySections.JOBS, "Start and stop");
    public static final List<Attribute> OF_ENVIRONMENT = Stream.of(
                    List.of(
                            Attribute.own(
                                    "slots",
                                    "9999",
                                    PolicySections.JOBS,
                                    "Slots",
                                    ValueForm.WHOLE,
                                    "The most that all of its jobs together may have."),
                            Attribute.shaped(
                                    "allocation_rule",
                                    "$pe_slots",
                                    PolicySections.JOBS,
                                    "Allocation rule",
                                    "$pe_slots for one node, $fill_up, $round_robin, or the slots on each node.",
                                    "\\$(pe_slots|fill_up|round_robin)|[1-9]\\d{0,6}",
                                    "$pe_slots, $fill_up, $round_robin or a number"),
                            Attribute.shaped(
                                    "urgency_slots",
                                    "min",
                                    PolicySections.JOBS,
                                    "Slots for urgency",
                                    "What a range of slots counts as: min, max, avg or a number.",
                                    "min|max|avg|\\d{1,7}",
                                    "min, max, avg or a number"),
                            Attribute.own(
                                    "control_slaves",
                                    "FALSE",
                                    PolicySections.JOBS,
                                    "Controls the tasks",
                                    ValueForm.FLAG,
                                    "They start through qrsh, so they are limited and accounted for."),
                            Attribute.own(
                                    "job_is_first_task",
                                    "FALSE",
                                    PolicySections.JOBS,
                                    "The script is a task",
                                    ValueForm.FLAG,
                                    "It takes one of the slots."),
                            Attribute.own(
                                    "accounting_summary",
                                    "FALSE",
                                    PolicySections.JOBS,
                                    "One accounting line",
                                    ValueForm.FLAG,
                                    "For the job, and none for each task.")),
                    Attribute.userLists().stream().map(one -> one.in(ACCESS)).toList(),
                    List.of(
                            Attribute.own(
                                    "start_proc_args",
                                    Attribute.NONE,
                                    START,
                                    "Start command",
                                    ValueForm.LINE,
                                    "A full path and arguments, run before each job."),
                            Attribute.own(
                                    "stop_proc_args",
                                    Attribute.NONE,
                                    START,
                                    "Stop command",
                                    ValueForm.LINE,
                                    "A full path and arguments, run after each job."),
                            Attribute.own(
                                    "qsort_args",
                                    Attribute.NONE,
                                    START,
                                    "Queue sorter",
                                    ValueForm.LINE,
                                    "A library, its function and arguments.")))
            .flatMap(List::stream)
            .toList();

    public static final List<Schema> ALL = List.of(
            schema(SHARE_NODE, "share tree node", List.of(SHARES, BELOW)),
            schema(COMPLEX, "complex", COLUMNS.stream().map(Attribute::setting).toList()),
            schema(
                    ENVIRONMENT,
                    "parallel environment",
                    OF_ENVIRONMENT.stream().map(Attribute::setting).toList()),
            schema(HOST_GROUP, "host group", List.of(HOSTS, GROUPS)));

    private ThingSchemas() {}

    private static Schema schema(PolicyKind kind, String noun, List<Setting> settings) {
        return new Schema(kind, noun, settings, Set.of(), Map.of(), Map.of());
    }
}
