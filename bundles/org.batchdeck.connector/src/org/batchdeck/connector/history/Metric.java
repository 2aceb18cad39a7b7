package org.batchdeck.connector.history;

import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;

/** A figure about finished and running work. {@code docs/figures.md} defines each. */
public enum Metric {
    JOBS("Jobs", Unit.COUNT),
    USERS("Users", Unit.COUNT),
    CORE_SECONDS("Core-seconds", Unit.COUNT),
    CORE_HOURS("Core-hours", Unit.HOURS),
    NODE_HOURS("Node-hours", Unit.HOURS),
    GPU_HOURS("GPU-hours", Unit.HOURS),
    MEMORY_GIB_HOURS("Memory GiB-hours", Unit.HOURS),
    WAIT_MEAN("Mean wait", Unit.SECONDS),
    WAIT_MEDIAN("Median wait", Unit.SECONDS),
    WAIT_P95("95th percentile wait", Unit.SECONDS),
    WAIT_MAX("Longest wait", Unit.SECONDS),
    WAIT_TOTAL("Total wait", Unit.SECONDS),
    ELIGIBLE_WAIT_MEAN("Mean eligible wait", Unit.SECONDS),
    BACKLOG_CORE_HOURS("Backlog core-hours", Unit.HOURS),
    EXPANSION_FACTOR_MEAN("Mean expansion factor", Unit.NUMBER),
    EXPANSION_FACTOR_MAX("Largest expansion factor", Unit.NUMBER),
    BOUNDED_SLOWDOWN_MEAN("Mean bounded slowdown", Unit.NUMBER),
    WALLCLOCK_ACCURACY("Wall-clock accuracy", Unit.RATIO),
    CPU_EFFICIENCY("CPU efficiency", Unit.RATIO),
    MEMORY_EFFICIENCY("Memory efficiency", Unit.RATIO),
    CORES_MEAN("Mean cores", Unit.NUMBER),
    NODES_MEAN("Mean nodes", Unit.NUMBER),
    UTILIZATION("Utilization", Unit.RATIO),
    BACKFILLED_JOBS("Backfilled jobs", Unit.COUNT);

    private final Column column;

    Metric(String label, Unit unit) {
        Column plain = new Column(Words.id(name()), label, unit);
        // One user may stand behind several rows.
        column = plain.id().equals("users") ? plain.notAdditive() : plain;
    }

    public Column column() {
        return column;
    }
}
