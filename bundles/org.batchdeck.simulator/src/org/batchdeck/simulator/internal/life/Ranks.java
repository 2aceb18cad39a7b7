package org.batchdeck.simulator.internal.life;

import java.util.List;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.priority.Particulars;
import org.batchdeck.simulator.priority.Ranking;
import org.jspecify.annotations.Nullable;

/** The demo's priorities and fair share, which follow its policy and its organization. */
public final class Ranks {
    private final Site site;
    private final Simulation simulation;
    private Ranking ranking;

    /** A job that is still being submitted has no record yet, and nothing particular. */
    private static final class OfDemoJobs implements Particulars {
        @Override
        public @Nullable Long fixed(SimulatedJob run) {
            return run.attachment() instanceof DemoJob job ? job.fixedPriority : null;
        }

        @Override
        public long deadline(SimulatedJob run) {
            return run.attachment() instanceof DemoJob job ? job.deadline() : Simulation.NEVER;
        }

        @Override
        public boolean hasRunBefore(SimulatedJob run) {
            return run.attachment() instanceof DemoJob job && job.restarts() > 0;
        }

        @Override
        public boolean isOverSoftLimit(SimulatedJob run, long now) {
            return !run.started()
                    && run.attachment() instanceof DemoJob job
                    && job.policy.passing(job, now, false) != null;
        }
    }

    Ranks(Site site, long now) {
        this.site = site;
        Machine machine = site.layout().machine();
        ranking = new Ranking(site.model(), site.community(), machine, new OfDemoJobs(), now);
        simulation = new Simulation(machine, site.model(), ranking, now);
    }

    /** The one that it ranks for. */
    Simulation simulation() {
        return simulation;
    }

    /** After any edit. The usage so far is kept. */
    void review() {
        ranking = ranking.succeededBy(
                site.model(), site.community(), site.layout().machine(), simulation.now());
        simulation.adopt(site.model(), ranking);
    }

    /** Before the state is written, so that it does not depend on who has looked at it. */
    void settle() {
        ranking.renew(simulation.now());
    }

    public long priority(DemoJob job) {
        return (long) Math.floor(ranking.priority(job.run(), simulation.now()));
    }

    /** Of those that are eligible. */
    public List<JobPriority> priorities(List<DemoJob> jobs) {
        return jobs.stream()
                .filter(job -> job.run().phase() == SimulatedJob.Phase.WAITING)
                .map(job -> ranking.explain(job.run(), job.id(), simulation.now()))
                .toList();
    }

    /** Without those that have been deleted. */
    public List<Share> shares() {
        return ranking.shares(simulation.now()).stream()
                .filter(one -> one.holder().kind().equals(Credential.QUEUE)
                        || site.organization()
                                .has(one.holder().kind(), one.holder().name()))
                .toList();
    }
}
