package org.batchdeck.connector.slurm.internal.settings;

import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.ValueForm;

/** The settings of backfill, of the main scheduling pass, and of what both reserve for waiting jobs. */
final class BackfillKeys {
    private static final String IN = PolicySection.SCHEDULING + ".";
    private static final PolicySection BACKFILL = new PolicySection(PolicySections.BACKFILL);
    private static final PolicySection DEPTHS = new PolicySection(PolicySections.BACKFILL, "Depth");
    private static final PolicySection MAIN = new PolicySection(PolicySections.BACKFILL, "Main pass");
    private static final PolicySection RESERVING = new PolicySection(PolicySections.RESERVATIONS);
    private static final long MILLION = 1_000_000;

    static final Key TYPE = BACKFILL.choice(
                    "SchedulerType",
                    "Scheduler",
                    "",
                    "Backfill starts later jobs that delay no earlier one; builtin keeps strictly to the order.",
                    "backfill=sched/backfill",
                    "builtin=sched/builtin")
            .by(Key.Route.RESTART);
    static final Key INTERVAL = BACKFILL.shared("backfill-interval");
    static final Key WINDOW = BACKFILL.value(
                    IN + "bf_window",
                    "Look ahead",
                    ValueForm.DURATION,
                    Notation.MINUTES,
                    "86400",
                    "Best at least the longest time limit.")
            .upTo(30 * 86_400);
    static final Key RESOLUTION = BACKFILL.value(
                    IN + "bf_resolution",
                    "Resolution",
                    ValueForm.DURATION,
                    Notation.SECONDS,
                    "60",
                    "Of the planned starts and ends.")
            .upTo(3600);
    static final Key DEPTH =
            DEPTHS.number(IN + "bf_max_job_test", "Jobs tried", 500, 1, MILLION, "In each backfill pass.");
    static final List<Key> DEPTHS_WITHIN = List.of(
            depth("part", "partition"),
            depth("user", "user"),
            depth("assoc", "association"),
            depth("user_part", "user and partition"));
    static final Key RESERVED = RESERVING.number(
            IN + "bf_job_part_count_reserve",
            "Reserve for the first",
            0,
            0,
            100_000,
            "So many waiting jobs of each partition. With 0, for all that are tried.");

    static final List<Key> ALL = Stream.of(
                    List.of(
                            TYPE,
                            INTERVAL,
                            WINDOW,
                            RESOLUTION,
                            BACKFILL.value(
                                            IN + "bf_max_time",
                                            "Longest pass",
                                            ValueForm.DURATION,
                                            Notation.SECONDS,
                                            "",
                                            "Empty is the backfill interval.")
                                    .upTo(3600),
                            BACKFILL.flag(
                                    IN + "bf_continue",
                                    "Continue after a pause",
                                    "A pass goes on with its list, though jobs or nodes have changed."),
                            BACKFILL.number(
                                    IN + "bf_yield_interval",
                                    "Pause every",
                                    2 * MILLION,
                                    1,
                                    10 * MILLION,
                                    "In microseconds, to let other requests through."),
                            BACKFILL.number(
                                    IN + "bf_yield_sleep",
                                    "Pause for",
                                    MILLION / 2,
                                    1,
                                    10 * MILLION,
                                    "In microseconds."),
                            DEPTH),
                    DEPTHS_WITHIN,
                    List.of(
                            DEPTHS.number(
                                    IN + "bf_max_job_start",
                                    "Jobs started",
                                    0,
                                    0,
                                    10_000,
                                    "In each backfill pass; 0 is no limit."),
                            MAIN.shared("poll-interval"),
                            MAIN.number(
                                    IN + "default_queue_depth",
                                    "Queue depth",
                                    100,
                                    0,
                                    Integer.MAX_VALUE,
                                    "The jobs that are tried when one ends or is submitted."),
                            MAIN.number(
                                    IN + "sched_max_job_start",
                                    "Jobs started",
                                    0,
                                    0,
                                    Integer.MAX_VALUE,
                                    "In each main pass; 0 is no limit."),
                            MAIN.number(
                                    IN + "sched_min_interval",
                                    "Least time between passes",
                                    2,
                                    0,
                                    Integer.MAX_VALUE,
                                    "In microseconds."),
                            MAIN.number(
                                    IN + "max_rpc_cnt",
                                    "Yield to requests",
                                    0,
                                    0,
                                    1000,
                                    "Scheduling waits while so many are open; 0 is never."),
                            RESERVED,
                            RESERVING
                                    .value(
                                            IN + "bf_min_age_reserve",
                                            "Reserve after waiting",
                                            ValueForm.DURATION,
                                            Notation.SECONDS_IF_ANY,
                                            "",
                                            "Younger jobs get no reservation.")
                                    .upTo(30 * 86_400),
                            RESERVING.number(
                                    IN + "bf_min_prio_reserve",
                                    "Reserve from priority",
                                    0,
                                    0,
                                    PolicySection.WORD,
                                    "Jobs below it get no reservation."),
                            RESERVING.number(
                                    IN + "bf_max_job_array_resv",
                                    "Reserve for array tasks",
                                    20,
                                    0,
                                    1000,
                                    "So many of each array."),
                            RESERVING.flag(
                                    IN + "bf_licenses",
                                    "Reserve licences",
                                    "Otherwise a job that waits for one may starve.")))
            .flatMap(List::stream)
            .toList();

    private BackfillKeys() {}

    private static Key depth(String name, String each) {
        return DEPTHS.number(
                IN + "bf_max_job_" + name, "For each " + each, 0, 0, MILLION, "The jobs tried; 0 is no limit.");
    }
}
