package org.batchdeck.statistics.internal.graph.ui;

import java.util.List;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.statistics.internal.sampling.Gauge;

/** A leaf of the graph tree. */
record Graph(String title, List<Panel> panels) {
    private static final Graph CPU = of(Panel.of(Gauge.CPU_UTILIZATION));
    private static final Graph SLOTS = of(Panel.of(Gauge.SLOT_UTILIZATION)
            .orElse("No slot was in service in this period, or the nodes were not read."));
    private static final Graph IO = new Graph("I/O", List.of(Panel.of(Gauge.IO)));
    private static final Panel STATES = Panel.stack("Jobs by state")
            .with(Gauge.JOBS_RUNNING, Tone.ACTIVE)
            .with(Gauge.JOBS_COMPLETING, Tone.GOOD)
            .with(Gauge.JOBS_SUSPENDED, Tone.WARNING)
            .with(Gauge.JOBS_PENDING, Tone.WAITING);

    /** It is followed by a chart from the accounting. */
    static final Graph EFFICIENCY = new Graph("Overall job efficiency", List.of(Panel.of(Gauge.JOB_EFFICIENCY)));

    private static final List<Graph> OF_CLUSTER = List.of(
            SLOTS,
            of(STATES),
            of(Panel.stack("Pending jobs")
                    .with(Gauge.JOBS_ELIGIBLE, Tone.GOOD)
                    .with(Gauge.JOBS_HELD, Tone.WARNING)
                    .with(Gauge.JOBS_ERROR, Tone.BAD)
                    .with(Gauge.JOBS_BLOCKED, Tone.NEUTRAL)),
            CPU,
            new Graph("Load average", List.of(Panel.of("Load average, mean over the nodes", Gauge.LOAD))),
            of(Panel.of("Available memory", Gauge.MEMORY_AVAILABLE, Gauge.MEMORY_USED)
                    .below(Gauge.MEMORY_INSTALLED)),
            IO,
            EFFICIENCY,
            new Graph(
                    "Collection statistics",
                    List.of(
                            Panel.of(Gauge.COLLECT_SECONDS),
                            Panel.of(Gauge.COLLECT_RECORDS),
                            Panel.of(Gauge.COLLECT_FAILURES))));

    private static final List<Graph> OF_QUEUE = List.of(
            SLOTS,
            of(Panel.of("CPU capacity", Gauge.CORES_IN_SERVICE, Gauge.CORES_ALLOCATED)
                    .below(Gauge.CORES_INSTALLED)),
            CPU,
            new Graph(
                    "Job details",
                    List.of(STATES, Panel.of("Cores of its jobs", Gauge.CORES_RUNNING, Gauge.CORES_WANTED))),
            of(Panel.of("Pending times", Gauge.PENDING_MEAN, Gauge.PENDING_MAX)
                    .orElse("No eligible job was seen waiting in this period.")));

    private static final List<Graph> OF_HOST = List.of(
            of(Panel.of(Gauge.LOAD).below(Gauge.CORES_INSTALLED)),
            CPU,
            of(Panel.of("Memory", Gauge.MEMORY_USED).below(Gauge.MEMORY_INSTALLED)),
            of(Panel.of(Gauge.PROCESSES)),
            IO,
            of(Panel.stack("Jobs")
                    .with(Gauge.JOBS_RUNNING, Tone.ACTIVE)
                    .with(Gauge.JOBS_SUSPENDED, Tone.WARNING)
                    .orElse("It was no compute node in this period, or the jobs were not read.")),
            new Graph("Network", List.of(Panel.of(Gauge.NETWORK))),
            new Graph("GPUs", List.of(Panel.of(Gauge.GPU_UTILIZATION), Panel.of(Gauge.GPU_MEMORY_USED))));

    /** The first is the one that compares several subjects. */
    static List<Graph> in(Scope scope) {
        return switch (scope) {
            case CLUSTER -> OF_CLUSTER;
            case QUEUE -> OF_QUEUE;
            case HOST -> OF_HOST;
            case LICENSE, CALLS -> List.of();
        };
    }

    private static Graph of(Panel panel) {
        return new Graph(panel.title(), List.of(panel));
    }
}
