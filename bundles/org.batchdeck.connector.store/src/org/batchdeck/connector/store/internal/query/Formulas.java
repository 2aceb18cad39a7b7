package org.batchdeck.connector.store.internal.query;

import java.util.Map;
import java.util.function.Supplier;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.QosTargets;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;

/** The formula of each metric. */
final class Formulas {

    private static final double HOUR = 3600;
    private static final double GIB = 1 << 30;
    private static final String STARTED_JOB = "is_job AND ran";
    private static final String WAIT = only(STARTED_JOB, "wait");
    private static final String RUN = "CAST(run AS DOUBLE)";

    /** The later components of a heterogeneous job are not jobs, but what they used is part of the job's. */
    private static final String PART_OF_JOB = "(is_job OR role = 'COMPONENT')";

    private Formulas() {}

    /**
     * The means over time are sums here, which {@link Answer} divides. For the figures of {@link Capacities}, the sum
     * only says which groups have a row.
     *
     * @param targets by cluster
     */
    static Formula of(Metric metric, Supplier<Map<String, QosTargets>> targets) {
        return switch (metric) {
            case JOBS -> count("is_job");
            case COMPLETED_JOBS -> count("is_job AND state = 'COMPLETED'");
            case USERS -> new Formula.Users();
            case CORE_SECONDS, CORES_MEAN, UTILIZATION, AVAILABILITY, RESERVED_IDLE_CORE_HOURS -> coreSeconds();
            case CORE_HOURS -> held(Phase.RUN, "cores", HOUR);
            case REQUESTED_CORE_HOURS -> hoursOverRun("CAST(cores AS DOUBLE) * nullif(limit_seconds, 0)");
            case CPU_HOURS -> hoursOverRun("cpu_seconds");
            case NODES_MEAN -> held(Phase.RUN, "nodes", 1);
            case NODE_HOURS -> held(Phase.RUN, "nodes", HOUR);
            case GPU_HOURS -> held(Phase.RUN, "gpus", HOUR);
            case MEMORY_GIB_HOURS -> held(Phase.RUN, "memory_bytes", GIB * HOUR);
            case BACKFILLED_CORE_HOURS -> held(Phase.RUN, "cores * CAST(backfilled AS INTEGER)", HOUR);
            case BACKLOG_CORE_HOURS -> held(Phase.WAIT, "coalesce(requested_cores, nullif(cores, 0))", HOUR);
            case WAIT_MEAN -> mean("wait");
            case WAIT_MEDIAN -> new Formula.AtEnd(Dialect.percentile(WAIT, "0.5"), null);
            case WAIT_P95 -> new Formula.AtEnd(Dialect.percentile(WAIT, "0.95"), null);
            case WAIT_MAX -> max("wait");
            case WAIT_TOTAL -> sum("wait");
            case ELIGIBLE_WAIT_MEAN -> mean(Dialect.atLeast("start_time - eligible_time", "0"));
            case RUN_MEAN -> mean("run");
            case RUN_MAX -> max("run");
            case RUN_TOTAL -> sum("run");
            case SIZE_MEAN -> mean("cores");
            case SIZE_MAX -> max("cores");
            case EXPANSION_FACTOR_MEAN -> mean(stretch(1));
            case EXPANSION_FACTOR_MAX -> max(stretch(1));
            case BOUNDED_SLOWDOWN_MEAN -> mean(Dialect.atLeast(stretch(10), "1"));
            case WALLCLOCK_ACCURACY -> mean(only("limit_seconds > 0", Dialect.atMost(RUN + " / limit_seconds", "1")));
            case CPU_EFFICIENCY -> efficiency("cpu_seconds", "cores * " + RUN);
            case MEMORY_EFFICIENCY -> efficiency(RUN + " * peak_memory_bytes / nullif(memory_bytes, 0)", RUN);
            case GPU_EFFICIENCY -> efficiency("gpu_use * gpus * " + RUN, "gpus * " + RUN);
            case BACKFILLED_JOBS -> sum("CAST(backfilled AS INTEGER)");
            case BYPASS_MEAN -> mean(Bypasses.COLUMN);
            case BYPASS_MAX -> max(Bypasses.COLUMN);
            case QOS_DELIVERED -> mean("CAST(qos = requested_qos AS INTEGER)");
            case QOS_TARGET_MET -> mean("CAST(" + withinTarget(targets.get()) + " AS INTEGER)");
        };
    }

    static Formula coreSeconds() {
        return held(Phase.RUN, "cores", 1);
    }

    private static Formula held(Phase phase, String amount, double unit) {
        String rate = "CAST(" + amount + " AS DOUBLE)";
        return new Formula.Spread(phase, rate, rate + " * seconds", unit);
    }

    private static Formula hoursOverRun(String total) {
        return new Formula.Spread(Phase.RUN, total + " / nullif(seconds, 0)", total, HOUR);
    }

    private static Formula count(String rows) {
        return new Formula.AtEnd("count(" + only(rows, "1") + ")", 0);
    }

    /** 0 over no jobs, but unknown over jobs that all lack the value. */
    private static Formula sum(String value) {
        return new Formula.AtEnd(
                Sql.fill("CASE WHEN bool_or(%s) THEN sum(%s) ELSE 0 END", STARTED_JOB, only(STARTED_JOB, value)), 0);
    }

    private static Formula mean(String value) {
        return new Formula.AtEnd("avg(" + only(STARTED_JOB, "CAST(" + value + " AS DOUBLE)") + ")", null);
    }

    private static Formula max(String value) {
        return new Formula.AtEnd("max(" + only(STARTED_JOB, value) + ")", null);
    }

    private static Formula efficiency(String used, String held) {
        String both = Sql.fill("%s AND %s IS NOT NULL AND %s > 0", PART_OF_JOB, used, held);
        return new Formula.AtEnd(Sql.fill("sum(%s) / sum(%s)", only(both, used), only(both, held)), null);
    }

    private static String withinTarget(Map<String, QosTargets> targets) {
        StringBuilder cases = new StringBuilder("CASE WHEN false THEN false");
        targets.forEach((cluster, own) -> own.targets()
                .forEach((qos, target) -> cases.append(Sql.fill(
                        " WHEN cluster = %s AND qos = %s THEN %s",
                        Dialect.text(cluster),
                        Dialect.text(qos),
                        target.waitSeconds() == null
                                ? stretch(1) + " <= " + target.expansionFactor()
                                : "wait <= " + target.waitSeconds()))));
        return cases + " END";
    }

    private static String stretch(int shortestRun) {
        return Sql.fill("(wait + %s) / %s", RUN, Dialect.atLeast("run", Integer.toString(shortestRun)));
    }

    private static String only(String rows, String value) {
        return Sql.fill("CASE WHEN %s THEN %s END", rows, value);
    }
}
