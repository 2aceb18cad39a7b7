package org.batchdeck.simulator.internal.demo;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.DemoJob;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.User;
import org.jspecify.annotations.Nullable;

/** Tells of demo jobs as a scheduler would: in its queue, and in its accounting. */
final class JobRecords {
    private static final Resources NOTHING = new Resources(0, 0, 0, 0L);

    private final Site site;

    JobRecords(Site site) {
        this.site = site;
    }

    List<Job> jobs(World world) {
        Map<SimulatedJob, Long> reservations = world.reservations();
        List<Job> jobs = new ArrayList<>();
        for (DemoJob job : world.jobs()) {
            SimulatedJob run = job.run();
            JobState state = job.state();
            jobs.add(new Job(
                    job.id(),
                    job.submission().name(),
                    state,
                    state.name(),
                    credentials(job),
                    resources(run.spec()),
                    times(run, world.now()),
                    standing(job, reservations.get(run), world.now()),
                    hosts(run),
                    job.comment().isEmpty() ? Map.of() : Map.of(Job.COMMENT, job.comment())));
        }
        return List.copyOf(jobs);
    }

    /** An attempt that has started and not ended. */
    Attempt open(DemoJob job, long now) {
        return attempt(job, job.state(), Attempt.Role.JOB, now);
    }

    Attempt ended(DemoJob job, JobState state, boolean requeued) {
        return attempt(
                job,
                state,
                requeued ? Attempt.Role.REQUEUED : Attempt.Role.JOB,
                job.run().end());
    }

    private Attempt attempt(DemoJob job, JobState state, Attempt.Role role, long now) {
        SimulatedJob run = job.run();
        return new Attempt(
                job.id(),
                job.submission().name(),
                state,
                role,
                credentials(job),
                run.started() ? resources(run.spec()) : NOTHING,
                run.spec().cores(),
                times(run, now),
                run.started() ? outcome(job, state, run.runSeconds(now)) : Attempt.Outcome.UNKNOWN,
                hosts(run));
    }

    private static Attempt.Outcome outcome(DemoJob job, JobState state, long seconds) {
        JobSpec spec = job.run().spec();
        String exitCode = switch (state) {
            case COMPLETED -> "0:0";
            case FAILED -> "1:0";
            case OUT_OF_MEMORY -> "0:9";
            case CANCELLED, TIMEOUT, REQUEUED -> "0:15";
            default -> null;
        };
        return new Attempt.Outcome(
                Math.rint(job.fate().cpuUse() * spec.cores() * seconds),
                (long) (job.fate().memoryUseAfter(seconds)
                        * spec.nodes()
                        * spec.perNode().memoryBytes()),
                exitCode,
                job.run().backfilled());
    }

    private static Standing standing(DemoJob job, @Nullable Long promised, long now) {
        SimulatedJob run = job.run();
        long priority = job.priority(now);
        if (run.started()) {
            return new Standing(null, null, priority, job.restarts(), null);
        }
        return new Standing(
                job.obstacle().eligibility(),
                promised == null ? job.obstacle().reason() : "Resources",
                priority,
                job.restarts(),
                promised == null ? null : instant(promised));
    }

    private static Credentials credentials(DemoJob job) {
        User user = job.submission().habit().user();
        return new Credentials(
                user.login(),
                user.group(),
                user.account(),
                job.queue().word(),
                job.qos().word());
    }

    private static Resources resources(JobSpec spec) {
        int nodes = spec.nodes();
        return new Resources(
                spec.cores(),
                nodes,
                nodes * spec.perNode().gpus(),
                nodes * spec.perNode().memoryBytes());
    }

    private static JobTimes times(SimulatedJob run, long now) {
        return new JobTimes(
                instant(run.submit()),
                instant(run.eligible()),
                instant(run.start()),
                instant(run.end()),
                run.runSeconds(now),
                run.spec().limit());
    }

    private @Nullable String hosts(SimulatedJob run) {
        int[] nodes = run.nodes();
        return switch (nodes.length) {
            case 0 -> null;
            case 1 -> name(nodes[0]);
            default ->
                HostList.compress(Arrays.stream(nodes).mapToObj(this::name).toList());
        };
    }

    private String name(int node) {
        return site.hosts().get(node).name();
    }

    private static @Nullable Instant instant(long time) {
        return time == Simulation.NEVER ? null : Instant.ofEpochSecond(time);
    }
}
