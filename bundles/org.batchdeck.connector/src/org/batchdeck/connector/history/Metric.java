package org.batchdeck.connector.history;

import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;

/** A figure about finished and running work. {@code docs/figures.md} defines each. */
public enum Metric {
    JOBS("Jobs", Unit.COUNT),
    COMPLETED_JOBS("Completed jobs", Unit.COUNT),
    USERS("Users", Unit.COUNT),
    CORE_SECONDS("Core-seconds", Unit.COUNT),
    CORE_HOURS("Core-hours", Unit.HOURS),
    REQUESTED_CORE_HOURS("Requested core-hours", Unit.HOURS),
    CPU_HOURS("CPU hours used", Unit.HOURS),
    NODE_HOURS("Node-hours", Unit.HOURS),
    GPU_HOURS("GPU-hours", Unit.HOURS),
    MEMORY_GIB_HOURS("Memory GiB-hours", Unit.HOURS),
    WAIT_MEAN("Mean wait", Unit.SECONDS),
    WAIT_MEDIAN("Median wait", Unit.SECONDS),
    WAIT_P95("95th percentile wait", Unit.SECONDS),
    WAIT_MAX("Longest wait", Unit.SECONDS),
    WAIT_TOTAL("Total wait", Unit.SECONDS),
    ELIGIBLE_WAIT_MEAN("Mean eligible wait", Unit.SECONDS),
    RUN_MEAN("Mean run time", Unit.SECONDS),
    RUN_MAX("Longest run time", Unit.SECONDS),
    RUN_TOTAL("Total run time", Unit.SECONDS),
    SIZE_MEAN("Mean cores per job", Unit.NUMBER),
    SIZE_MAX("Most cores per job", Unit.COUNT),
    BACKLOG_CORE_HOURS("Backlog core-hours", Unit.HOURS),
    EXPANSION_FACTOR_MEAN("Mean expansion factor", Unit.NUMBER),
    EXPANSION_FACTOR_MAX("Largest expansion factor", Unit.NUMBER),
    BOUNDED_SLOWDOWN_MEAN("Mean bounded slowdown", Unit.NUMBER),
    WALLCLOCK_ACCURACY("Wall-clock accuracy", Unit.RATIO),
    CPU_EFFICIENCY("CPU efficiency", Unit.RATIO),
    MEMORY_EFFICIENCY("Memory efficiency", Unit.RATIO),
    GPU_EFFICIENCY("GPU efficiency", Unit.RATIO),
    CORES_MEAN("Mean cores", Unit.NUMBER),
    NODES_MEAN("Mean nodes", Unit.NUMBER),
    UTILIZATION("Utilization", Unit.RATIO),
    AVAILABILITY("Availability", Unit.RATIO),
    RESERVED_IDLE_CORE_HOURS("Idle reserved core-hours", Unit.HOURS),
    BACKFILLED_JOBS("Backfilled jobs", Unit.COUNT),
    BACKFILLED_CORE_HOURS("Backfilled core-hours", Unit.HOURS),
    BYPASS_MEAN("Mean bypass", Unit.NUMBER),
    BYPASS_MAX("Largest bypass", Unit.COUNT),
    QOS_DELIVERED("QoS delivered", Unit.RATIO),
    QOS_TARGET_MET("QoS target met", Unit.RATIO);

    private final Column column;

    Metric(String label, Unit unit) {
        Column plain = new Column(Words.id(name()), label, unit);
        // One user may stand behind several rows.
        column = plain.id().equals("users") || plain.id().endsWith("-max") ? plain.notAdditive() : plain;
    }

    public Column column() {
        return column;
    }

    /**
     * Whether the values of a period's groups add up to the period's own, so that they may be stacked or be slices of a
     * pie. Mean cores and nodes add up over groups, though not over time.
     */
    public boolean addsUp() {
        return switch (this) {
            case WAIT_TOTAL, RUN_TOTAL, CORES_MEAN, NODES_MEAN -> true;
            default -> column.additive();
        };
    }
}
