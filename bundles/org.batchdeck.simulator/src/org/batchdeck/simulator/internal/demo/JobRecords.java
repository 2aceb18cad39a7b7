package org.batchdeck.simulator.internal.demo;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.DemoJob;
import org.batchdeck.simulator.internal.life.Ledger;
import org.batchdeck.simulator.internal.life.Obstacle;
import org.batchdeck.simulator.internal.life.Stretch;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.User;
import org.jspecify.annotations.Nullable;

/** Tells of demo jobs as a scheduler would: in its queue, and in its accounting. */
final class JobRecords {
    private static final long UNITS_PER_GPU = 16;
    private static final Resources NOTHING = new Resources(0, 0, 0, 0L);

    /** What seldom changes of a job is kept from one reading to the next. */
    private final Map<DemoJob, Told> told = new WeakHashMap<>();

    private record Told(JobSpec spec, @Nullable String hosts, JobDetails details) {}

    List<Job> jobs(World world) {
        Map<SimulatedJob, Long> reservations = world.reservations();

        List<Job> jobs = new ArrayList<>();
        for (DemoJob job : world.jobs()) {
            SimulatedJob run = job.run();
            JobState state = job.state();
            Told known = told(job, world);
            jobs.add(new Job(
                    job.id(),
                    job.submission().name(),
                    state,
                    state.name(),
                    credentials(job),
                    resources(run.spec()),
                    times(run, world.now()),
                    standing(job, reservations.get(run), world),
                    known.hosts(),
                    new JobDetails(
                            known.details().asked(), known.details().program(), DetailRecords.use(job, world.now())),
                    job.comment().isEmpty() ? Map.of() : Map.of(Job.COMMENT, job.comment())));
        }
        return List.copyOf(jobs);
    }

    /** Any change to a job's request or size gives it another spec. */
    private Told told(DemoJob job, World world) {
        SimulatedJob run = job.run();
        Told known = told.get(job);
        if (known == null
                || known.spec() != run.spec()
                || (known.hosts() != null) != run.started()
                || !Objects.equals(
                        known.details().asked().reservation(), world.bookings().of(job))) {
            known = new Told(run.spec(), hosts(job), DetailRecords.of(job, world));
            told.put(job, known);
        }
        return known;
    }

    /** An attempt that has started and not ended. */
    Attempt open(DemoJob job, long now) {
        return attempt(job, job.state(), Attempt.Role.JOB, now);
    }

    /** Passes on each record that ends at or after the given time. */
    Ledger ledger(long from, Consumer<Attempt> sink) {
        return new Ledger() {
            @Override
            public void ended(DemoJob job, JobState state, boolean requeued) {
                if (job.run().end() >= from) {
                    sink.accept(attempt(
                            job,
                            state,
                            requeued ? Attempt.Role.REQUEUED : Attempt.Role.JOB,
                            job.run().end()));
                }
            }

            @Override
            public void resized(DemoJob job, long now) {
                if (now >= from) {
                    sink.accept(attempt(job, JobState.REQUEUED, Attempt.Role.REQUEUED, now));
                }
            }
        };
    }

    private Attempt attempt(DemoJob job, JobState state, Attempt.Role role, long now) {
        SimulatedJob run = job.run();
        JobTimes times = run.started() ? timesOfStretch(job, state.ended(), now) : times(run, now);
        return new Attempt(
                job.id(),
                job.submission().name(),
                state,
                role,
                credentials(job),
                run.started() ? resources(run.spec()) : NOTHING,
                run.spec().cores(),
                times,
                run.started() ? outcome(job, state, now) : Attempt.Outcome.UNKNOWN,
                hosts(job),
                job.submission().template(),
                job.submission().qos(),
                run.started() ? billing(run.spec()) : 0L);
    }

    /** As Slurm would weigh it: a unit for each core, and more for each GPU. */
    private static long billing(JobSpec spec) {
        return spec.cores() + UNITS_PER_GPU * spec.nodes() * spec.perNode().gpus();
    }

    /** The part after a resize has not waited, and has what is left of the limit. */
    private static JobTimes timesOfStretch(DemoJob job, boolean ended, long now) {
        SimulatedJob run = job.run();
        Stretch stretch = job.stretch();
        boolean first = stretch.since() == run.start();
        return new JobTimes(
                instant(first ? run.submit() : stretch.since()),
                instant(first ? run.eligible() : stretch.since()),
                instant(stretch.since()),
                ended ? instant(now) : null,
                run.runSeconds(now) - stretch.runSeconds(),
                Math.max(1, run.spec().limit() - stretch.runSeconds()));
    }

    private static Attempt.Outcome outcome(DemoJob job, JobState state, long now) {
        JobSpec spec = job.run().spec();
        long seconds = job.run().runSeconds(now);
        String exitCode = switch (state) {
            case COMPLETED -> "0:0";
            case FAILED -> "1:0";
            case OUT_OF_MEMORY -> "0:9";
            case CANCELLED, TIMEOUT, REQUEUED -> "0:15";
            default -> null;
        };
        return new Attempt.Outcome(
                job.cpuSeconds(spec.nodes() * (seconds - job.stretch().runSeconds())),
                (long) (job.fate().memoryUseAfter(seconds)
                        * spec.nodes()
                        * spec.perNode().memoryBytes()),
                job.run().phase() == SimulatedJob.Phase.ENDED ? exitCode : null,
                job.run().backfilled(),
                spec.perNode().gpus() == 0 ? null : job.fate().gpuUse());
    }

    private static Standing standing(DemoJob job, @Nullable Long promised, World world) {
        SimulatedJob run = job.run();
        long priority = world.ranks().priority(job);
        if (run.started()) {
            return new Standing(null, null, priority, job.restarts(), null);
        }
        String hindrance = job.obstacle() == Obstacle.NONE ? world.hindrance(job) : null;
        return new Standing(
                Simulation.DEFER_HOLD.equals(hindrance)
                        ? Eligibility.HELD
                        : hindrance != null && world.blocks(job)
                                ? Eligibility.BLOCKED
                                : job.obstacle().eligibility(),
                promised == null
                        ? Objects.requireNonNullElse(hindrance, job.obstacle().reason())
                        : "Resources",
                priority,
                job.restarts(),
                promised == null ? null : instant(promised));
    }

    private static Credentials credentials(DemoJob job) {
        User user = job.submission().habit().user();
        return new Credentials(
                user.login(), user.group(), user.account(), job.queue().word(), job.qos());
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

    private static @Nullable String hosts(DemoJob job) {
        int[] nodes = job.run().nodes();
        return switch (nodes.length) {
            case 0 -> null;
            case 1 -> job.layout().hosts().get(nodes[0]).name();
            default -> job.layout().hostList(Arrays.stream(nodes));
        };
    }

    static @Nullable Instant instant(long time) {
        return time == Simulation.NEVER ? null : Instant.ofEpochSecond(time);
    }
}
