package org.batchdeck.connector.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a job asked for, runs and has used, beyond what every list of jobs shows. */
public record JobDetails(Asked asked, Program program, Use use) {
    public static final JobDetails UNKNOWN = new JobDetails(Asked.UNKNOWN, Program.UNKNOWN, Use.UNKNOWN);

    /** The least and the most of something that a job would run with. */
    public record Range(@Nullable Integer least, @Nullable Integer most) {
        public static final Range UNKNOWN = new Range(null, null);
    }

    /** What it asks of one task or node. */
    public record Share(
            @Nullable Integer cores,
            @Nullable Integer gpus,
            @Nullable Long memoryBytes) {
        public static final Share UNKNOWN = new Share(null, null, null);
    }

    /**
     * @param requiredHosts a {@link HostList}, as is {@code excludedHosts}
     * @param features in the scheduler's own notation
     * @param reservation a {@link Reservation#id}: the one that it asked for, or runs in
     */
    public record Asked(
            Range nodes,
            Range tasks,
            Share perTask,
            Share perNode,
            @Nullable String requiredHosts,
            @Nullable String excludedHosts,
            @Nullable String features,
            @Nullable String reservation,
            @Nullable Instant deadline,
            List<Dependency> dependencies) {
        public static final Asked UNKNOWN = new Asked(
                Range.UNKNOWN, Range.UNKNOWN, Share.UNKNOWN, Share.UNKNOWN, null, null, null, null, null, List.of());
    }

    /**
     * @param job the id of a job or a whole array; empty for a condition that names none
     * @param condition the scheduler's own words, such as {@code afterok} or {@code afterok, failed}
     */
    public record Dependency(String job, String condition) {}

    /** Paths are as the scheduler gives them, placeholders included. */
    public record Program(
            @Nullable String command,
            @Nullable String folder,
            @Nullable String input,
            @Nullable String output,
            @Nullable String errors,
            @Nullable String template) {
        public static final Program UNKNOWN = new Program(null, null, null, null, null, null);
    }

    /**
     * @param ownId the scheduler's plain number, where an array's task or a component has one to itself
     * @param master the node that runs its script
     * @param memoryByteSeconds memory in use, summed over its run time
     */
    public record Use(
            @Nullable String ownId,
            @Nullable String master,
            @Nullable Long suspendedSeconds,
            @Nullable Double cpuSeconds,
            @Nullable Long peakMemoryBytes,
            @Nullable Double memoryByteSeconds) {
        public static final Use UNKNOWN = new Use(null, null, null, null, null, null);
    }
}
