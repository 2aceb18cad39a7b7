package org.batchdeck.connector.store.internal.query;

import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;

/**
 * A metric as an aggregate over {@link Slices}. {@code docs/figures.md} has the same in words.
 *
 * @param additive true for counts and sums, which are 0 over no rows
 */
record Formula(String sql, Slices.Reach reach, boolean additive) {
    private static final double HOUR = 3600;
    private static final double GIB = 1 << 30;

    private static final String STARTED_JOB = "counted AND ran";
    private static final String WAIT = only(STARTED_JOB, "wait");
    private static final String RUN = "CAST(run AS DOUBLE)";

    /** The later components of a heterogeneous job are not jobs, but what they used is part of the job's. */
    private static final String PART_OF_JOB = "ends_here AND (is_job OR role = 'COMPONENT')";

    /** The means over time and the utilization are sums here; {@link Answer} divides them. */
    static Formula of(Metric metric) {
        return switch (metric) {
            case JOBS -> new Formula("count(" + only("counted", "1") + ")", Slices.Reach.END, true);
            case COMPLETED_JOBS ->
                new Formula("count(" + only("counted AND state = 'COMPLETED'", "1") + ")", Slices.Reach.END, true);
            case REQUESTED_CORE_HOURS -> spread("cores * nullif(limit_seconds, 0)");
            case CPU_HOURS -> spread("cpu_seconds");
            case BACKFILLED_CORE_HOURS ->
                usage("cores * CAST(backfilled AS INTEGER)").per(HOUR);
            case RUN_MEAN -> mean("run");
            case RUN_MAX -> perJob("max(" + only(STARTED_JOB, "run") + ")");
            case RUN_TOTAL -> sum(STARTED_JOB, "run", Slices.Reach.END);
            case SIZE_MEAN -> mean("cores");
            case SIZE_MAX -> perJob("max(" + only(STARTED_JOB, "cores") + ")");
            case GPU_EFFICIENCY -> efficiency("gpu_use * gpus * " + RUN, "gpus * " + RUN);
            case QOS_DELIVERED -> mean("CAST(qos = requested_qos AS INTEGER)");
            case AVAILABILITY, BYPASS_MEAN, BYPASS_MAX, QOS_TARGET_MET -> mean("CAST(NULL AS DOUBLE)");
            case USERS ->
                new Formula(
                        orZero("ends_here OR runs_here", "nullif(count(DISTINCT %s), 0)", "user_name"),
                        Slices.Reach.RUN,
                        true);
            case CORE_SECONDS, CORES_MEAN, UTILIZATION -> usage("cores");
            case CORE_HOURS -> usage("cores").per(HOUR);
            case NODES_MEAN -> usage("nodes");
            case NODE_HOURS -> usage("nodes").per(HOUR);
            case GPU_HOURS -> usage("gpus").per(HOUR);
            case MEMORY_GIB_HOURS -> usage("CAST(memory_bytes AS DOUBLE)").per(GIB * HOUR);
            case WAIT_MEAN -> perJob("avg(" + WAIT + ")");
            case WAIT_MEDIAN -> perJob(Dialect.percentile(WAIT, "0.5"));
            case WAIT_P95 -> perJob(Dialect.percentile(WAIT, "0.95"));
            case WAIT_MAX -> perJob("max(" + WAIT + ")");
            case WAIT_TOTAL -> sum(STARTED_JOB, "wait", Slices.Reach.END);
            case ELIGIBLE_WAIT_MEAN -> mean(Dialect.atLeast("start_time - eligible_time", "0"));
            case BACKLOG_CORE_HOURS ->
                sum("waits_here", "coalesce(requested_cores, nullif(cores, 0)) * pending_here", Slices.Reach.WAIT)
                        .per(HOUR);
            case EXPANSION_FACTOR_MEAN -> mean(stretch(1));
            case EXPANSION_FACTOR_MAX -> perJob("max(" + only(STARTED_JOB, stretch(1)) + ")");
            case BOUNDED_SLOWDOWN_MEAN -> mean(Dialect.atLeast(stretch(10), "1"));
            case WALLCLOCK_ACCURACY -> mean(only("limit_seconds > 0", Dialect.atMost(RUN + " / limit_seconds", "1")));
            case CPU_EFFICIENCY -> efficiency("cpu_seconds", "cores * " + RUN);
            case MEMORY_EFFICIENCY -> efficiency(RUN + " * peak_memory_bytes / nullif(memory_bytes, 0)", RUN);
            case BACKFILLED_JOBS -> sum(STARTED_JOB, "CAST(backfilled AS INTEGER)", Slices.Reach.END);
        };
    }

    private Formula per(double unit) {
        return new Formula(Sql.fill("CAST(%s AS DOUBLE) / %s", sql, (long) unit), reach, additive);
    }

    private static Formula usage(String amount) {
        return sum("runs_here", amount + " * run_here", Slices.Reach.RUN);
    }

    private static Formula spread(String total) {
        return sum(
                        "runs_here",
                        total + " * coalesce(CAST(run_here AS DOUBLE) / nullif(run, 0), CAST(ends_here AS INTEGER))",
                        Slices.Reach.RUN)
                .per(HOUR);
    }

    private static Formula sum(String rows, String value, Slices.Reach reach) {
        return new Formula(orZero(rows, "sum(%s)", value), reach, true);
    }

    private static Formula mean(String value) {
        return perJob("avg(" + only(STARTED_JOB, value) + ")");
    }

    private static Formula efficiency(String used, String held) {
        String both = Sql.fill("%s AND %s IS NOT NULL AND %s > 0", PART_OF_JOB, used, held);
        return perJob(Sql.fill("sum(%s) / sum(%s)", only(both, used), only(both, held)));
    }

    private static Formula perJob(String aggregate) {
        return new Formula(aggregate, Slices.Reach.END, false);
    }

    private static String stretch(int shortestRun) {
        return Sql.fill("(wait + %s) / %s", RUN, Dialect.atLeast("run", Integer.toString(shortestRun)));
    }

    /** 0 over no rows, but unknown over rows that all lack the value. */
    private static String orZero(String rows, String aggregate, String value) {
        return Sql.fill("CASE WHEN bool_or(%s) THEN %s ELSE 0 END", rows, Sql.fill(aggregate, only(rows, value)));
    }

    private static String only(String rows, String value) {
        return Sql.fill("CASE WHEN %s THEN %s END", rows, value);
    }
}
