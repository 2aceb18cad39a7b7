package org.batchdeck.simulator.priority;

import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.policy.JobPriority.Term;
import org.batchdeck.connector.policy.JobPriority.Weighing;
import org.batchdeck.connector.policy.MultifactorSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.PrioritySettings;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.SimulatedJob;
import org.jspecify.annotations.Nullable;

/** Slurm's multifactor priority: the site factor, plus each factor times its weight, less the nice value. */
final class Multifactor implements Formula {
    private static final double HIGHEST = 0xffff_ffffL;
    private static final double MIB = 1 << 20;

    private enum Factor {
        AGE("Age", "Age", MultifactorSettings.AGE),
        ASSOCIATION("Association", "Association", MultifactorSettings.ASSOCIATION),
        FAIR_SHARE("Fair share", "Fair share", MultifactorSettings.FAIR_SHARE),
        SIZE("Job size", "Job size", MultifactorSettings.SIZE),
        PARTITION("Partition", "Partition", MultifactorSettings.PARTITION),
        QOS("QoS", "QoS", MultifactorSettings.QOS),
        CORES("Resources", "Cores", MultifactorSettings.CORES),
        MEMORY("Resources", "Memory", MultifactorSettings.MEMORY),
        NODES("Resources", "Nodes", MultifactorSettings.NODES),
        GPUS("Resources", "GPUs", MultifactorSettings.GPUS);

        private final String component;
        private final String label;
        private final Property weight;

        Factor(String component, String label, Property weight) {
            this.component = component;
            this.label = label;
            this.weight = weight;
        }
    }

    private final ShareTree tree;
    private final Particulars particulars;
    private final double[] weights;
    private final Factor[] weighted;
    private final double maxAge;
    private final long siteFactor;
    private final boolean countsNice;
    private final boolean favoursSmall;
    private final boolean relativeToTime;
    private final boolean rawAssociation;
    private final boolean rawPartition;
    private final boolean rawQos;
    private final boolean rawTres;
    private final double highestPartition;
    private final double highestQos;
    private final double nodes;
    private final double cores;
    /** By queue: its cores, MiB, nodes and GPUs. */
    private final double[][] installed;

    Multifactor(PolicyModel policy, Community community, Machine machine, ShareTree tree, Particulars particulars) {
        this.tree = tree;
        this.particulars = particulars;
        weights = Stream.of(Factor.values())
                .mapToDouble(one -> policy.number(one.weight, 0))
                .toArray();
        weighted = Stream.of(Factor.values())
                .filter(one -> weights[one.ordinal()] != 0)
                .toArray(Factor[]::new);
        maxAge = Math.max(1, policy.number(MultifactorSettings.MAX_AGE, 0));
        siteFactor = (long) policy.number(PrioritySettings.SITE_FACTOR, 0);
        countsNice = !policy.text(PrioritySettings.IGNORE_NICE).equals(ValueForm.YES);
        favoursSmall = policy.text(MultifactorSettings.FAVOR_SMALL).equals(ValueForm.YES);
        relativeToTime = policy.text(MultifactorSettings.SMALL_RELATIVE_TO_TIME).equals(ValueForm.YES);
        List<String> raw =
                List.of(policy.text(MultifactorSettings.NOT_NORMALIZED).split(","));
        rawAssociation = raw.contains("association");
        rawPartition = raw.contains("partition");
        rawQos = raw.contains("qos");
        rawTres = raw.contains("tres");
        highestPartition = community.highest(Credential.QUEUE);
        highestQos = community.highest(Credential.QOS);
        nodes = Math.max(1, machine.nodes().size());
        cores = Math.max(1, machine.total().cores());
        installed = machine.queues().stream()
                .map(members -> installed(machine, members))
                .toArray(double[][]::new);
    }

    @Override
    public double priority(SimulatedJob job, Party party, long now, @Nullable List<Term> terms) {
        double total = 0;
        for (Factor factor : terms == null ? weighted : Factor.values()) {
            double value = value(factor, job, party, now);
            double points = weights[factor.ordinal()] * value;
            total += points;
            if (terms != null) {
                terms.add(new Term(
                        factor.component,
                        factor.label,
                        value,
                        points + 0.0,
                        new Weighing(factor.weight.id(), null),
                        Weighing.NONE));
            }
        }
        total += Formula.adjustment("Site factor", particulars.siteFactor(job, siteFactor), terms);
        total += Formula.adjustment("Nice", countsNice ? -particulars.nice(job) : 0, terms);
        return Math.floor(Math.clamp(total, 1, HIGHEST));
    }

    @Override
    public long tier(Party party) {
        return party.tier;
    }

    private double value(Factor factor, SimulatedJob job, Party party, long now) {
        JobSpec spec = job.spec();
        return switch (factor) {
            case AGE -> Math.min(1, job.waited(now) / maxAge);
            case ASSOCIATION ->
                over(party.seat == null ? 0 : party.seat.priority, tree.highestPriority(), rawAssociation);
            case FAIR_SHARE -> tree.factor(party.seat);
            case SIZE -> Math.clamp(size(spec), 0, 1);
            case PARTITION -> over(party.priorities[Party.QUEUE], highestPartition, rawPartition);
            case QOS -> over(party.priorities[Party.QOS], highestQos, rawQos);
            case CORES -> over(spec.cores(), installed[spec.queue()][0], rawTres);
            case MEMORY -> over(spec.perNode().memoryBytes() / MIB * spec.nodes(), installed[spec.queue()][1], rawTres);
            case NODES -> over(spec.nodes(), installed[spec.queue()][2], rawTres);
            case GPUS -> over(spec.perNode().gpus() * spec.nodes(), installed[spec.queue()][3], rawTres);
        };
    }

    private double size(JobSpec spec) {
        double ofNodes = spec.nodes() / nodes;
        double ofCores = spec.cores() / cores;
        double size =
                relativeToTime ? Math.max(ofNodes, ofCores) / Math.ceilDiv(spec.limit(), 60) : (ofNodes + ofCores) / 2;
        return favoursSmall ? 1 - size : size;
    }

    private static double over(double amount, double whole, boolean raw) {
        return raw ? amount : whole == 0 ? 0 : Math.max(0, amount / whole);
    }

    private static double[] installed(Machine machine, List<Integer> members) {
        double[] sums = {0, 0, members.size(), 0};
        for (int node : members) {
            Amounts has = machine.nodes().get(node);
            sums[0] += has.cores();
            sums[1] += has.memoryBytes() / MIB;
            sums[3] += has.gpus();
        }
        return sums;
    }
}
