package org.batchdeck.simulator.internal.demo;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.simulator.internal.life.Fate;
import org.batchdeck.simulator.internal.site.Dice;
import org.jspecify.annotations.Nullable;

/** Makes up an attempt's samples. Over its whole run they add up to the CPU time, peak memory and GPU use of its record. */
final class UsageRecords {
    private static final JobSample.Origin OWN = new JobSample.Origin("demo", "");
    private static final JobSample.Origin NODES = new JobSample.Origin("demo", JobSample.Origin.NODES);
    private static final int MOST_PER_NODE = 1000;
    private static final double WASTEFUL = 0.4;
    private static final double GPU_BUSY = 0.92;
    private static final double SWAPPING = 0.93;
    private static final double MIB = 1 << 20;

    private final Attempt attempt;
    private final Fate fate;
    private final Instant start;
    private final List<String> hosts;
    private final long seed;
    private final Rhythm rhythm;
    private final boolean lopsided;
    private final boolean gpuGoesIdle;
    private final double traffic;
    private final double gpuMemory;

    /** @param fate how the whole run goes, so that a running job's samples stay as they are */
    private UsageRecords(Attempt attempt, Fate fate) {
        this.attempt = attempt;
        this.fate = fate;
        start = Objects.requireNonNull(attempt.times().start());
        hosts = HostList.expand(Objects.toString(attempt.hosts(), ""));
        seed = attempt.id().hashCode() + (start.getEpochSecond() << 32);
        Dice dice = Dice.of(DemoSession.SEED, seed, 0);
        boolean wasteful = fate.cpuUse() < WASTEFUL;
        lopsided = dice.chance(0.7) && wasteful && hosts.size() > 1;
        gpuGoesIdle = dice.chance(0.7) && wasteful;
        double lull = dice.between(0.06, 0.16) + (dice.chance(0.4) && wasteful && !lopsided ? 0.5 : 0);
        rhythm = Rhythm.around(fate.cpuUse(), (double) fate.seconds() / dice.whole(1, 9), lull);
        traffic = dice.factor(0.8);
        gpuMemory = dice.between(4, 38) * 1024 * MIB;
    }

    /** @param running the fate of an attempt that has not ended */
    static List<JobSample> of(Attempt attempt, @Nullable Fate running, Instant now, Duration every, boolean nodes) {
        Instant start = attempt.times().start();
        Instant end =
                running == null && attempt.state().ended() ? attempt.times().end() : now;
        long seconds =
                start == null || end == null ? 0 : Duration.between(start, end).toSeconds();
        if (seconds <= 0 || attempt.hosts() == null) {
            return List.of();
        }
        // As a suspended job's record has it, the time that it did not run lowers its mean.
        double cpuUse = Objects.requireNonNullElse(attempt.outcome().cpuSeconds(), 0.0) / seconds / cores(attempt);
        UsageRecords records = new UsageRecords(
                attempt,
                running != null
                        ? running
                        : new Fate(
                                attempt.state(),
                                seconds,
                                Math.min(1, cpuUse),
                                cpuUse,
                                Objects.requireNonNullElse(attempt.outcome().peakMemoryBytes(), 0L) / memory(attempt)));
        List<JobSample> samples = new ArrayList<>();
        long step = every.toSeconds();
        records.add(samples, -1, seconds, step, running == null);
        for (int node = 0; nodes && records.hosts.size() > 1 && node < records.hosts.size(); node++) {
            records.add(
                    samples,
                    node,
                    seconds,
                    step * Math.max(1, Math.ceilDiv(records.fate.seconds(), step * MOST_PER_NODE)),
                    running == null);
        }
        return samples;
    }

    /** @param node its place among the hosts; -1 for the whole job */
    private void add(List<JobSample> samples, int node, long seconds, long step, boolean ended) {
        String name = node < 0 ? JobSample.WHOLE : hosts.get(node);
        double part = node < 0 ? 1 : 1.0 / hosts.size();
        for (long from = 0; from < seconds && (ended || from + step <= seconds); from += step) {
            long to = Math.min(seconds, from + step);
            double noise = (wobble(to) - wobble(from)) / (to - from);
            double lull = rhythm.lullIn(from, to);
            double busy = rhythm.mean(from, to) + noise * Math.min(rhythm.low(), 1 - rhythm.high());
            double cores = cores(attempt) * part;
            double filled = fate.memoryUseAfter(to) * (to == fate.seconds() ? 1 : 1 - 0.08 * lull);
            Map<JobGauge, Double> values = new EnumMap<>(JobGauge.class);
            values.put(JobGauge.CPU, cores * (node < 0 || !lopsided ? busy : shareOf(node, busy)));
            values.put(JobGauge.MEMORY, filled * memory(attempt) * part);
            values.put(JobGauge.SWAP, Math.max(0, filled - SWAPPING) * memory(attempt) * part);
            // It reads its input in the first lull, and writes checkpoints in the others.
            boolean reading = from < rhythm.period();
            values.put(JobGauge.READS, cores * traffic * MIB * (0.02 + (reading ? 2 * lull : 0)) * (1 + noise));
            values.put(JobGauge.WRITES, cores * traffic * MIB * (0.01 + (reading ? 0 : 1.5 * lull)) * (1 + noise));
            int gpus = Objects.requireNonNullElse(attempt.allocated().gpus(), 0);
            if (gpus > 0) {
                values.put(JobGauge.GPU_USE, gpuUse(from, to));
                values.put(JobGauge.GPU_MEMORY, gpus * part * gpuMemory * Math.min(1, 30.0 * to / fate.seconds()));
            }
            Instant time = start.plusSeconds(to);
            double network = traffic
                    * MIB
                    * hosts.size()
                    * part
                    * (2 + 40 * lull + (hosts.size() > 1 ? 300 * busy : 0))
                    * (1 + noise);
            samples.add(new JobSample(attempt.id(), start, name, time, to - from, OWN, values));
            samples.add(new JobSample(
                    attempt.id(), start, name, time, to - from, NODES, Map.of(JobGauge.NETWORK, network)));
        }
    }

    /** The first node does what it can of the work, and the others the rest. */
    private double shareOf(int node, double busy) {
        double first = Math.max(busy, Math.min(0.99, busy * hosts.size() * 0.95));
        return node == 0 ? first : (busy * hosts.size() - first) / (hosts.size() - 1);
    }

    private double gpuUse(long from, long to) {
        double mean = Objects.requireNonNullElse(attempt.outcome().gpuUse(), fate.gpuUse());
        return gpuGoesIdle && mean < GPU_BUSY
                ? GPU_BUSY * Math.clamp((fate.seconds() * mean / GPU_BUSY - from) / (to - from), 0, 1)
                : Rhythm.around(mean, rhythm.period(), rhythm.lull()).mean(from, to);
    }

    /** Seconds by which the work is ahead, up to two. It is none at the start and the end, so it changes no total. */
    private double wobble(long time) {
        return Dice.of(DemoSession.SEED, seed, time + 1).between(-1, 1)
                * Math.clamp(Math.min(time, fate.seconds() - time) / 10.0, 0, 2);
    }

    private static int cores(Attempt attempt) {
        return Math.max(1, Objects.requireNonNullElse(attempt.allocated().cores(), 1));
    }

    private static double memory(Attempt attempt) {
        return Math.max(1, Objects.requireNonNullElse(attempt.allocated().memoryBytes(), 1L));
    }
}
