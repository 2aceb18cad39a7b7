package org.batchdeck.workload.internal.insight;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/** What a job should ask for next time. Each amount is what it had, unless its use gives a clear reason for another. */
record Need(Use use, Grant grant) {
    static final double NEAR_LIMIT = 0.9;

    private static final double HEADROOM = 1.25;
    private static final double TIME_HEADROOM = 1.5;
    /** Cores are cut only to this share or less, and memory to its square. */
    private static final double WORTH_CUTTING = 0.75;
    /** So that one busy core needs one core. */
    private static final double CORE_SLACK = 0.3;

    private static final long MIB = 1 << 20;
    private static final long GIB = 1 << 30;
    private static final long MINUTE = 60;
    private static final long HOUR = 3600;
    private static final long SETTLED = 10 * MINUTE;
    private static final int FAR_TOO_LONG = 4;

    /** A job that failed, or has only just begun, may not have come to its real work. */
    boolean showsItsNeeds() {
        JobState state = use.attempt().state();
        return state == JobState.COMPLETED
                ? use.run() >= MINUTE
                : (state == JobState.RUNNING || state == JobState.TIMEOUT) && use.run() >= SETTLED;
    }

    /** Without sibling threads. */
    @Nullable
    Integer coresAsked() {
        return use.held().cores() instanceof Integer cores && cores > 0
                ? grant.coresAsked(cores, use.attempt().requestedCores())
                : null;
    }

    /** Each busy thread gets a physical core to itself. */
    @Nullable
    Integer cores() {
        Integer asked = coresAsked();
        if (asked == null || !showsItsNeeds() || !(use.busyCores() instanceof Double busy)) {
            return asked;
        }
        int wanted = Math.max(1, (int) Math.ceil(busy * HEADROOM - CORE_SLACK)) * grant.threads();
        int nodes = nodes();
        // Where only some nodes work, each of those needs its cores.
        int even = Math.ceilDiv(wanted, Math.min(nodes, busyNodes())) * nodes;
        int left = nodes < use.nodes() ? Math.max(1, asked / use.nodes()) * nodes : asked;
        return even <= WORTH_CUTTING * left ? even : left;
    }

    /** The busy ones, if most were idle and those can hold all of its memory. */
    int nodes() {
        int busy = busyNodes();
        Long peak = use.peakMemory();
        Long had = memoryAsked();
        return had != null && (peak == null || peak > had * busy) ? use.nodes() : busy;
    }

    /** Without samples of each node, a job whose CPU time one node could have given counts as one. */
    int busyNodes() {
        if (!showsItsNeeds() || use.nodes() == 1) {
            return use.nodes();
        }
        if (!use.coresByNode().isEmpty()) {
            int busy = use.nodes() - use.idleNodes().size();
            return busy <= use.nodes() / 2 ? busy : use.nodes();
        }
        boolean gpus = Objects.requireNonNullElse(use.held().gpus(), 0) > 0;
        return !gpus
                        && use.busyCores() instanceof Double busy
                        && coresAsked() instanceof Integer asked
                        && busy * grant.threads() <= (double) asked / use.nodes()
                ? 1
                : use.nodes();
    }

    /** On each node, as {@link #memory} is. */
    @Nullable
    Long memoryAsked() {
        return use.held().memoryBytes() instanceof Long bytes && bytes > 0 ? bytes / use.nodes() : null;
    }

    /** Virtual memory that has passed the request is not what the request limits. */
    boolean isNearMemoryLimit() {
        return memoryAsked() instanceof Long had
                && use.fullestNode() >= NEAR_LIMIT * had
                && !(use.isMemoryVirtual() && use.fullestNode() > had);
    }

    @Nullable
    Long memory() {
        Long had = memoryAsked();
        if (had != null && use.attempt().state() == JobState.OUT_OF_MEMORY) {
            return rounded(2.0 * Math.max(had, use.fullestNode()));
        }
        if (had != null && isNearMemoryLimit()) {
            return rounded(HEADROOM * Math.max(had, use.fullestNode()));
        }
        if (!showsItsNeeds() || !(use.memoryOfANode() instanceof Long used)) {
            return had;
        }
        int nodes = nodes();
        long wanted = rounded(HEADROOM
                * (nodes < use.nodes()
                        ? Math.max(used, Objects.requireNonNullElse(use.peakMemory(), 0L) / nodes)
                        : used));
        return had == null || (wanted <= WORTH_CUTTING * WORTH_CUTTING * had && had - wanted >= GIB)
                ? Long.valueOf(wanted)
                : had;
    }

    @Nullable
    Long limit() {
        Long had = use.attempt().times().limitSeconds();
        JobState state = use.attempt().state();
        if (had != null && state == JobState.TIMEOUT) {
            return 2 * had;
        }
        if (had == null
                || state != JobState.COMPLETED
                || !showsItsNeeds()
                || had < FAR_TOO_LONG * use.run()
                || had - use.run() < HOUR) {
            return had;
        }
        long wanted = Math.max(SETTLED, Math.round(TIME_HEADROOM * use.run()));
        long grain = wanted > 2 * HOUR ? HOUR / 2 : SETTLED / 2;
        return Math.ceilDiv(wanted, grain) * grain;
    }

    /** On each node. Whether a job can do without them is not for its use to say. */
    int gpus() {
        return Math.ceilDiv(Objects.requireNonNullElse(use.held().gpus(), 0), use.nodes());
    }

    /** What is unknown is left out. */
    Settings<JobSetting> request() {
        Map<JobSetting, String> values = new EnumMap<>(JobSetting.class);
        BiConsumer<JobSetting, @Nullable Number> put = (setting, value) -> {
            if (value != null && value.longValue() > 0) {
                values.put(setting, value.toString());
            }
        };
        put.accept(JobSetting.CORES, cores());
        put.accept(JobSetting.NODES, use.held().nodes() == null ? null : nodes());
        put.accept(JobSetting.GPUS, gpus());
        put.accept(JobSetting.MEMORY, memory());
        put.accept(JobSetting.DURATION, limit());
        return new Settings<>(values);
    }

    private static long rounded(double bytes) {
        long grain = bytes > 4 * GIB ? GIB : 256 * MIB;
        return Math.max(1, (long) Math.ceil(bytes / grain)) * grain;
    }
}
