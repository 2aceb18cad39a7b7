package org.batchdeck.statistics.internal.sampling;

import java.util.List;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;

/** Something that is sampled. Its id is in the recordings for good, so a constant is never renamed. */
public enum Gauge {
    CORES_INSTALLED("Installed cores", Unit.NUMBER),
    CORES_IN_SERVICE("Cores in service", Unit.NUMBER),
    CORES_ALLOCATED("Allocated cores", Unit.NUMBER),
    CORES_RESERVED_IDLE("Reserved cores that no job uses", Unit.NUMBER),
    SLOT_UTILIZATION("Slot utilization", Unit.RATIO),
    CPU_UTILIZATION("CPU utilization", Unit.RATIO),
    LOAD("Load average", Unit.NUMBER),
    MEMORY_INSTALLED("Installed memory", Unit.BYTES),
    MEMORY_USED("Used memory", Unit.BYTES),
    MEMORY_AVAILABLE("Available memory", Unit.BYTES),
    PROCESSES("Processes", Unit.NUMBER),
    IO("I/O per second", Unit.BYTES),
    GPUS_ALLOCATED("Allocated GPUs", Unit.NUMBER),
    // Only a source gives these.
    NETWORK("Network per second", Unit.BYTES),
    GPU_UTILIZATION("GPU utilization", Unit.RATIO),
    GPU_MEMORY_USED("Used GPU memory", Unit.BYTES),

    JOBS_RUNNING("Running jobs", Unit.NUMBER),
    JOBS_COMPLETING("Completing jobs", Unit.NUMBER),
    JOBS_SUSPENDED("Suspended jobs", Unit.NUMBER),
    JOBS_PENDING("Pending jobs", Unit.NUMBER),
    JOBS_ELIGIBLE("Eligible jobs", Unit.NUMBER),
    JOBS_BLOCKED("Otherwise blocked jobs", Unit.NUMBER),
    JOBS_HELD("Held jobs", Unit.NUMBER),
    JOBS_ERROR("Jobs in error", Unit.NUMBER),
    CORES_RUNNING("Cores of running jobs", Unit.NUMBER),
    CORES_WANTED("Cores that eligible jobs want", Unit.NUMBER),
    PENDING_MEAN("Mean wait so far", Unit.SECONDS),
    PENDING_MAX("Longest wait so far", Unit.SECONDS),
    JOB_EFFICIENCY("CPU efficiency of running jobs", Unit.RATIO),

    /** 1 when the scheduler's answer may have lacked jobs or nodes, else 0. Every observation has it. */
    PARTIAL("Partial answer", Unit.RATIO),

    // The collector samples these itself.
    HEAD("Head node", Unit.NUMBER),
    COLLECT_SECONDS("Seconds per collection", Unit.NUMBER),
    COLLECT_RECORDS("Records per collection", Unit.NUMBER),
    COLLECT_FAILURES("Failures per collection", Unit.NUMBER);

    /** Those that a compute node has. */
    public static final List<Gauge> OF_HOSTS = List.of(
            LOAD,
            CPU_UTILIZATION,
            MEMORY_USED,
            MEMORY_AVAILABLE,
            MEMORY_INSTALLED,
            PROCESSES,
            IO,
            JOBS_RUNNING,
            JOBS_SUSPENDED,
            CORES_ALLOCATED,
            CORES_IN_SERVICE,
            CORES_INSTALLED,
            GPUS_ALLOCATED,
            NETWORK,
            GPU_UTILIZATION,
            GPU_MEMORY_USED);

    private final String id = Words.id(name());
    private final String label;
    private final Unit unit;

    Gauge(String label, Unit unit) {
        this.label = label;
        this.unit = unit;
    }

    public String id() {
        return id;
    }

    public String label() {
        return label;
    }

    /** Of its means: that of a count is seldom whole. */
    public Unit unit() {
        return unit;
    }
}
