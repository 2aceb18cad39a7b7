package org.batchdeck.simulator.internal.site;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The licensed features, each with the jobs that take some of it while they run. */
public enum Feature {
    ABAQUS(400, 5, "fem-static", "modal-solve"),
    ANSYS(48, 4, "mesh-refine"),
    COMSOL(10, 1),
    GAUSSIAN(48, 1, "g16-opt"),
    GLIDE(120, 1, "dock-screen"),
    MATLAB(100, 1, "panel-model", "spike-sort");

    private static final List<Feature> ALL = List.of(values());

    private final int total;
    private final int perJob;
    private final List<String> jobs;

    Feature(int total, int perJob, String... jobs) {
        this.total = total;
        this.perJob = perJob;
        this.jobs = List.of(jobs);
    }

    /** The one that a job of this name needs. */
    public static @Nullable Feature neededBy(String job) {
        for (Feature feature : ALL) {
            for (String name : feature.jobs) {
                if (job.startsWith(name)) {
                    return feature;
                }
            }
        }
        return null;
    }

    public int total() {
        return total;
    }

    public int perJob() {
        return perJob;
    }
}
