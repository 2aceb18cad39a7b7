package org.batchdeck.simulator.priority;

import org.batchdeck.connector.policy.MoabSettings;
import org.batchdeck.connector.policy.MoabSettings.Subcomponent;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;

/** The value of each of Moab's subcomponents, before caps and weights. */
final class MoabValues {
    private static final double MIB = 1 << 20;

    private final Amounts total;
    private final Particulars particulars;
    private final double withGpus;
    private final double parallel;
    private final double restarted;
    private final double waiting;
    private final double running;
    private final double suspended;

    MoabValues(PolicyModel policy, Amounts total, Particulars particulars) {
        this.total = total;
        this.particulars = particulars;
        withGpus = policy.number(MoabSettings.WITH_GPUS, 0);
        parallel = policy.number(MoabSettings.PARALLEL, 0);
        restarted = policy.number(MoabSettings.RESTARTED, 0);
        waiting = policy.number(MoabSettings.WAITING, 0);
        running = policy.number(MoabSettings.RUNNING, 0);
        suspended = policy.number(MoabSettings.SUSPENDED, 0);
    }

    double of(Subcomponent which, SimulatedJob job, Party party, long now) {
        JobSpec spec = job.spec();
        return switch (which) {
            case QUEUE_TIME -> job.waited(now) / 60.0;
            case EXPANSION -> 1 + (double) job.waited(now) / spec.limit();
            case VIOLATION -> particulars.isOverSoftLimit(job, now) ? 1 : 0;
            case BYPASS -> job.bypassed();
            case DEADLINE -> nearnessOfDeadline(job, now);
            case QUEUE_TIME_TARGET -> party.waitTarget == 0 ? 0 : steeply(job.waited(now), party.waitTarget);
            case EXPANSION_TARGET ->
                party.expansionTarget == 0 ? 0 : steeply(job.waited(now), (party.expansionTarget - 1) * spec.limit());
            case USER -> party.priorities[Party.USER];
            case GROUP -> party.priorities[Party.GROUP];
            case ACCOUNT -> party.priorities[Party.ACCOUNT];
            case QUEUE -> party.priorities[Party.QUEUE];
            case QOS -> party.priorities[Party.QOS];
            case USER_SHARE -> party.targets[Party.USER].value();
            case GROUP_SHARE -> party.targets[Party.GROUP].value();
            case ACCOUNT_SHARE -> party.targets[Party.ACCOUNT].value();
            case QUEUE_SHARE -> party.targets[Party.QUEUE].value();
            case QOS_SHARE -> party.targets[Party.QOS].value();
            case USER_JOBS -> party.user.jobs;
            case USER_CORES -> party.user.cores;
            case USER_CORE_SECONDS -> Math.max(0, party.user.coreDeadlines - party.user.cores * now);
            case NODES -> spec.nodes();
            case CORES -> spec.cores();
            case MEMORY -> spec.perNode().memoryBytes() / MIB * spec.nodes();
            case SWAP -> spec.perNode().swapBytes() / MIB * spec.nodes();
            case DISK -> spec.perNode().diskBytes() / MIB * spec.nodes();
            case CORE_SECONDS -> (double) spec.cores() * spec.limit();
            case PE -> spec.equivalent(total);
            case WALL_TIME -> spec.limit();
            case JOB_ATTRIBUTE -> attributes(job);
            case JOB_STATE ->
                !job.started() ? waiting : job.phase() == SimulatedJob.Phase.SUSPENDED ? suspended : running;
            case CONSUMED, REMAINING, PERCENT_CONSUMED, HUNGER ->
                job.started() ? usage(which, spec, job.runSeconds(now)) : 0;
        };
    }

    private double attributes(SimulatedJob job) {
        return (job.spec().perNode().gpus() > 0 ? withGpus : 0)
                + (job.spec().nodes() > 1 ? parallel : 0)
                + (particulars.hasRunBefore(job) ? restarted : 0);
    }

    private double nearnessOfDeadline(SimulatedJob job, long now) {
        long deadline = particulars.deadline(job);
        return deadline == Simulation.NEVER
                ? 0
                : 100 * progress(now - job.submit(), deadline - job.spec().limit() - job.submit());
    }

    private static double usage(Subcomponent which, JobSpec spec, long ran) {
        return switch (which) {
            case CONSUMED -> (double) spec.cores() * ran;
            case REMAINING -> (double) spec.cores() * Math.max(0, spec.limit() - ran);
            case PERCENT_CONSUMED -> 100.0 * ran / spec.limit();
            default -> spec.cores() * Math.max(0, spec.use().cpu() - 1);
        };
    }

    private static double steeply(double reached, double target) {
        double progress = progress(reached, target);
        return 100 * (progress * progress) * (progress * progress);
    }

    private static double progress(double reached, double target) {
        return reached >= target ? 1 : reached / target;
    }
}
