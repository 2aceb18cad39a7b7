package org.batchdeck.connector.gridengine.internal.schema;

import static org.batchdeck.connector.policy.PolicySections.FAIR_SHARE;
import static org.batchdeck.connector.policy.PolicySections.JOBS;
import static org.batchdeck.connector.policy.PolicySections.NODES;
import static org.batchdeck.connector.policy.PolicySections.PRIORITY;
import static org.batchdeck.connector.policy.PolicySections.RESERVATIONS;
import static org.batchdeck.connector.setting.ValueForm.DECIMAL;
import static org.batchdeck.connector.setting.ValueForm.DURATION;
import static org.batchdeck.connector.setting.ValueForm.FLAG;
import static org.batchdeck.connector.setting.ValueForm.WHOLE;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** The lines of the scheduler's and the global configuration that choose what runs. Each is called by its key. */
public final class PolicySchema {
    public static final String USAGE_WEIGHTS = "usage_weight_list";
    private static final String TREE = PolicySections.group(FAIR_SHARE, "Share tree");
    private static final String FUNCTIONAL = PolicySections.group(FAIR_SHARE, "Functional");
    private static final String USERS = PolicySections.group(FAIR_SHARE, "New users");
    private static final String WEIGHTS = PolicySections.group(PRIORITY, "Weights");
    private static final String TICKETS = PolicySections.group(PRIORITY, "Tickets");
    private static final String TERM = "(\\d+(\\.\\d+)?|[A-Za-z]\\w*(\\*\\d+(\\.\\d+)?)?)";
    private static final String DECAY = "[a-z_]+=(-1|\\d{1,9})";

    /** Entries of {@link #USAGE_WEIGHTS}, by their keys there. */
    public static final List<Attribute> USAGE = List.of(
            usage("cpu", "1", "CPU", "second of CPU time"),
            usage("mem", "0", "memory", "gigabyte-second"),
            usage("io", "0", "I/O", "gigabyte read or written"));

    public static final List<Attribute> THREAD = List.of(
            Attribute.own(
                    "weight_tickets_share",
                    "0",
                    TREE,
                    "Share tree tickets",
                    WHOLE,
                    "All that the tree hands out. 0 turns it off."),
            Attribute.own(
                    "halftime",
                    "168",
                    TREE,
                    "Half-life in hours",
                    WHOLE,
                    "Past usage counts half after so long. 0 never forgets it."),
            Attribute.shaped(
                    "halflife_decay_list",
                    "none",
                    TREE,
                    "Half-lives by resource",
                    "In minutes, as in cpu=60:mem=-1, where -1 counts only running jobs.",
                    DECAY + "(:" + DECAY + ")*",
                    "a list such as cpu=60:mem=-1"),
            Attribute.own(
                    "compensation_factor",
                    "5",
                    TREE,
                    "Compensation factor",
                    DECIMAL,
                    "How many times its share someone may get to catch up; usually 2 to 10."),
            Attribute.own(
                    "weight_tickets_functional",
                    "0",
                    FUNCTIONAL,
                    "Functional tickets",
                    WHOLE,
                    "Handed out by shares alone, whatever was used. 0 turns that off."),
            functional("user", "users"),
            functional("project", "projects"),
            functional("department", "departments"),
            functional("job", "jobs"),
            Attribute.own(
                    "share_functional_shares",
                    "FALSE",
                    FUNCTIONAL,
                    "Jobs divide the shares",
                    FLAG,
                    "Otherwise each job has all of its owner's."),
            Attribute.own(
                    "max_functional_jobs_to_schedule",
                    "200",
                    FUNCTIONAL,
                    "Most waiting jobs considered",
                    WHOLE,
                    "The others get no functional tickets."),
            Attribute.own(
                    "weight_ticket",
                    "0.01",
                    WEIGHTS,
                    "Tickets",
                    DECIMAL,
                    "Weighs a job's tickets, scaled from 0 to 1."),
            Attribute.own(
                    "weight_urgency",
                    "0.1",
                    WEIGHTS,
                    "Urgency",
                    DECIMAL,
                    "Weighs a job's urgency, scaled from 0 to 1."),
            Attribute.own(
                    "weight_priority",
                    "1",
                    WEIGHTS,
                    "POSIX priority",
                    DECIMAL,
                    "Weighs what qsub -p gave, scaled from 0 to 1."),
            Attribute.own(
                    "weight_waiting_time",
                    "0",
                    WEIGHTS,
                    "Urgency per second waited",
                    DECIMAL,
                    "It adds to the urgency of the complexes that a job asks for."),
            Attribute.own(
                    "weight_deadline",
                    "3600000",
                    WEIGHTS,
                    "Urgency at the deadline",
                    DECIMAL,
                    "Before then it is divided by the seconds that are left."),
            Attribute.own(
                    "policy_hierarchy",
                    "NONE",
                    TICKETS,
                    "Policy hierarchy",
                    ValueForm.CHOICE,
                    "Override, functional, share tree: each orders the jobs for the next. Empty is none.",
                    "OFS OSF FOS FSO SOF SFO OF OS FO FS SO SF O F S".split(" ")),
            Attribute.own(
                    "share_override_tickets",
                    "FALSE",
                    TICKETS,
                    "Jobs divide override tickets",
                    FLAG,
                    "Otherwise each job has all of its owner's."),
            Attribute.own(
                    "report_pjob_tickets",
                    "FALSE",
                    TICKETS,
                    "Report waiting jobs' tickets",
                    FLAG,
                    "Without this, their priorities cannot be read."),
            Attribute.own(
                    "max_pending_tasks_per_job",
                    "50",
                    TICKETS,
                    "Most waiting tasks considered",
                    WHOLE,
                    "Of each array."),
            Attribute.own(
                    "reprioritize_interval",
                    "00:00:00",
                    TICKETS,
                    "Renice running jobs every",
                    DURATION,
                    "By their tickets. Empty is never."),
            scheduler("maxujobs", JOBS),
            scheduler("max_reservation", RESERVATIONS),
            Attribute.own(
                    "default_duration",
                    Attribute.UNLIMITED,
                    RESERVATIONS,
                    "Assumed run time",
                    DURATION,
                    "For planning around jobs with no time limit; it stops none. Empty is endless."),
            scheduler("schedule_interval", PolicySections.BACKFILL),
            scheduler("flush_submit_sec", PolicySections.BACKFILL),
            scheduler("flush_finish_sec", PolicySections.BACKFILL),
            scheduler("queue_sort_method", NODES),
            Attribute.shaped(
                    "load_formula",
                    "np_load_avg",
                    NODES,
                    "Load formula",
                    "The node with the lowest value is filled first.",
                    "-?" + TERM + "([+-]" + TERM + ")*",
                    "a sum without spaces, such as np_load_avg*2-slots"),
            Attribute.pairs(
                    "job_load_adjustments",
                    NODES,
                    "Load of a new job",
                    "Added to its node's until that is reported, as in np_load_avg=0.5."),
            Attribute.own(
                    "load_adjustment_decay_time",
                    "00:00:00",
                    NODES,
                    "That load fades over",
                    DURATION,
                    "From the job's start."));

    public static final List<Attribute> GLOBAL = List.of(
            Attribute.own(
                    "enforce_user",
                    "false",
                    USERS,
                    "User records",
                    ValueForm.CHOICE,
                    "Whether a user needs one to submit; auto makes it. Shares need one.",
                    "auto",
                    "true",
                    "false"),
            Attribute.own("auto_user_fshare", "0", USERS, "Functional shares", WHOLE, "Of an automatic record."),
            Attribute.own("auto_user_oticket", "0", USERS, "Override tickets", WHOLE, "Of an automatic record."),
            Attribute.own(
                    "auto_user_default_project",
                    "none",
                    USERS,
                    "Default project",
                    ValueForm.NAME,
                    "Of an automatic record."),
            Attribute.own(
                    "auto_user_delete_time",
                    "86400",
                    USERS,
                    "Seconds kept when idle",
                    WHOLE,
                    "An automatic record then goes, with its usage. 0 keeps it."),
            scheduler("max_jobs", JOBS),
            scheduler("max_u_jobs", JOBS),
            scheduler("max_aj_tasks", JOBS),
            Attribute.own("max_aj_instances", "2000", JOBS, "Most running tasks per array", WHOLE, "0 is unlimited."),
            Attribute.own(
                    "enforce_project",
                    "false",
                    JOBS,
                    "Jobs need a project",
                    ValueForm.CHOICE,
                    "One without is refused.",
                    "true",
                    "false"),
            Attribute.own(
                    "max_advance_reservations",
                    "0",
                    RESERVATIONS,
                    "Most advance reservations",
                    WHOLE,
                    "0 is unlimited."));

    public static final Schema SCHEMA = new Schema(
            PolicyKind.POLICY,
            "policy",
            Stream.of(THREAD, USAGE, GLOBAL)
                    .flatMap(List::stream)
                    .map(Attribute::setting)
                    .sorted(Comparator.comparing(one -> List.of(
                                    TREE,
                                    FUNCTIONAL,
                                    USERS,
                                    WEIGHTS,
                                    TICKETS,
                                    JOBS,
                                    RESERVATIONS,
                                    NODES,
                                    PolicySections.BACKFILL)
                            .indexOf(one.description().section())))
                    .toList(),
            Set.of(),
            Map.of(),
            Map.of(
                    EditAction.Verb.CREATE,
                    "A cluster has one policy.",
                    EditAction.Verb.DELETE,
                    "A cluster has one policy."));

    private PolicySchema() {}

    private static Attribute usage(String key, String usual, String label, String unit) {
        return Attribute.common(
                Property.of(
                        "USAGE_WEIGHT_" + key.toUpperCase(Locale.ROOT),
                        TREE,
                        "Weight of " + label,
                        DECIMAL,
                        "What a " + unit + " adds to usage."),
                key,
                usual);
    }

    private static Attribute functional(String kind, String plural) {
        return Attribute.own(
                "weight_" + kind,
                "0.25",
                FUNCTIONAL,
                "Weight of " + plural,
                DECIMAL,
                "The part of these tickets that follows the shares of " + plural + ".");
    }

    /** One that the scheduler's own editor has too. */
    private static Attribute scheduler(String key, String section) {
        return Stream.concat(SchedulerSchema.THREAD.stream(), SchedulerSchema.GLOBAL.stream())
                .filter(one -> one.key().equals(key))
                .findFirst()
                .orElseThrow()
                .in(section);
    }
}
