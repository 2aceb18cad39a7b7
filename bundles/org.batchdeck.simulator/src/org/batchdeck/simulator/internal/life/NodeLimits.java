package org.batchdeck.simulator.internal.life;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.internal.site.Host;
import org.batchdeck.simulator.internal.site.Layout;

/** Keeps jobs off the nodes that are at one of their limits. It follows the jobs of only those nodes that have any. */
final class NodeLimits {
    private static final List<NodeSetting> LIMITS = List.of(
            NodeSetting.MAX_JOBS,
            NodeSetting.MAX_JOBS_PER_USER,
            NodeSetting.MAX_LOAD,
            NodeSetting.MAX_CORES_PER_QUEUE,
            NodeSetting.MAX_PE_PER_JOB,
            NodeSetting.MAX_IO);

    private final Map<Integer, Limited> byNode = new HashMap<>();
    private final List<List<Limited>> byQueue = new ArrayList<>();

    private static final class Limited {
        private final int node;
        private final Amounts installed;
        private final double jobs;
        private final double jobsPerUser;
        private final double load;
        private final double coresPerQueue;
        private final double equivalents;
        private final double io;
        /** Some may have left since. */
        private final List<DemoJob> tenants = new ArrayList<>();

        Limited(int node, Host host) {
            this.node = node;
            installed = host.installed();
            jobs = limit(host, NodeSetting.MAX_JOBS);
            jobsPerUser = limit(host, NodeSetting.MAX_JOBS_PER_USER);
            load = limit(host, NodeSetting.MAX_LOAD);
            coresPerQueue = limit(host, NodeSetting.MAX_CORES_PER_QUEUE);
            equivalents = limit(host, NodeSetting.MAX_PE_PER_JOB);
            io = limit(host, NodeSetting.MAX_IO);
        }

        /** The sums are of whole numbers, so that the tenants' order cannot matter. */
        boolean refuses(DemoJob job) {
            JobSpec spec = job.run().spec();
            int ofUser = 0;
            long ofQueue = spec.perNode().cores();
            long hundredths = 0;
            long bytes = 0;
            for (int at = tenants.size() - 1; at >= 0; at--) {
                DemoJob tenant = tenants.get(at);
                SimulatedJob run = tenant.run();
                if (run.phase() == SimulatedJob.Phase.ENDED) {
                    tenants.remove(at);
                    continue;
                }
                ofUser += tenant.submission()
                                .habit()
                                .user()
                                .login()
                                .equals(job.submission().habit().user().login())
                        ? 1
                        : 0;
                ofQueue += run.spec().queue() == spec.queue()
                        ? run.spec().perNode().cores()
                        : 0;
                if (run.phase() == SimulatedJob.Phase.RUNNING) {
                    hundredths += (long) (100 * tenant.load());
                    bytes += (long) tenant.io();
                }
            }
            double coresByMemory = (double) spec.perNode().memoryBytes() * installed.cores() / installed.memoryBytes();
            return tenants.size() >= jobs
                    || ofUser >= jobsPerUser
                    || ofQueue > coresPerQueue
                    || hundredths > 100 * load
                    || bytes > io
                    || Math.max(spec.perNode().cores(), coresByMemory) > equivalents;
        }

        private static double limit(Host host, NodeSetting setting) {
            return host.settings().text(setting).map(Double::valueOf).orElse(Double.POSITIVE_INFINITY);
        }
    }

    /** It holds until a node is edited or a job is resized. */
    NodeLimits(Layout layout, List<DemoJob> jobs) {
        for (List<Integer> served : layout.machine().queues()) {
            List<Limited> limited = new ArrayList<>();
            for (int node : served) {
                Host host = layout.hosts().get(node);
                if (!Collections.disjoint(host.settings().values().keySet(), LIMITS)) {
                    limited.add(byNode.computeIfAbsent(node, key -> new Limited(node, host)));
                }
            }
            byQueue.add(limited);
        }
        jobs.forEach(this::started);
    }

    void started(DemoJob job) {
        for (int node : job.run().nodes()) {
            if (byNode.get(node) instanceof Limited limited) {
                limited.tenants.add(job);
            }
        }
    }

    /** Adds the nodes that would not take the job now to some others, which stay as they are. */
    BitSet barred(DemoJob job, BitSet others) {
        BitSet barred = others;
        for (Limited limited : byQueue.get(job.run().spec().queue())) {
            if (limited.refuses(job)) {
                barred = (BitSet) barred.clone();
                barred.set(limited.node);
            }
        }
        return barred;
    }
}
