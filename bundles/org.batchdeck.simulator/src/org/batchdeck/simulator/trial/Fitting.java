package org.batchdeck.simulator.trial;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.Owner;
import org.batchdeck.simulator.Use;
import org.batchdeck.simulator.internal.site.Dice;
import org.jspecify.annotations.Nullable;

/** Puts a set-up in the engine's terms: its machine, and what each recorded job asks of that. */
final class Fitting {
    private final Plant plant;
    private final Map<String, Integer> queues = new LinkedHashMap<>();
    private final Map<String, Integer> hosts = new HashMap<>();
    private final List<String> strayQueues = new ArrayList<>();
    private final Machine machine;
    private final Map<Credentials, Owner> owners = new HashMap<>();
    private final Map<Ask, Optional<JobSpec>> shapes = new HashMap<>();
    private final long seed;
    private final Draw cpu;
    private final Draw memory;

    private record Ask(int queue, Resources size) {}

    /** A normal distribution, cut off at 0 and 1. */
    private record Draw(double mean, double deviation) {
        double share(double recorded, Dice dice) {
            if (recorded >= 0) {
                return recorded;
            }
            return deviation == 0
                    ? mean
                    : Math.clamp(
                            mean
                                    + deviation
                                            * StrictMath.sqrt(-2 * StrictMath.log(1 - dice.fraction()))
                                            * StrictMath.cos(2 * Math.PI * dice.fraction()),
                            0,
                            1);
        }
    }

    Fitting(TrialSetup setup) {
        plant = setup.plant();
        Settings<TrialSetting> settings = setup.settings();
        seed = settings.number(TrialSetting.SEED).orElse(0L);
        cpu = new Draw(
                TrialSetting.decimal(settings, TrialSetting.CPU_MEAN, 1),
                TrialSetting.decimal(settings, TrialSetting.CPU_DEVIATION, 0));
        memory = new Draw(
                TrialSetting.decimal(settings, TrialSetting.MEMORY_MEAN, 1),
                TrialSetting.decimal(settings, TrialSetting.MEMORY_DEVIATION, 0));
        plant.hosts().forEach(host -> hosts.put(host.name(), hosts.size()));
        plant.rules().queues().keySet().forEach(name -> queues.put(name, queues.size()));
        for (RecordedJob job : setup.workload().jobs()) {
            owners.computeIfAbsent(job.credentials(), it -> {
                queues.putIfAbsent(queueOf(it), queues.size());
                return new Owner(orEmpty(it.user()), orEmpty(it.group()), orEmpty(it.account()), orEmpty(it.qos()));
            });
        }
        Map<String, Integer> partitions = new HashMap<>();
        plant.hosts().forEach(host -> partitions.putIfAbsent(host.partition(), partitions.size()));
        machine = new Machine(
                plant.hosts().stream().map(Plant.Host::size).toList(),
                queues.keySet().stream().map(this::nodesOf).toList(),
                plant.hosts().stream().map(Plant.Host::weight).toList(),
                Collections.nCopies(plant.hosts().size(), 1.0),
                plant.hosts().stream()
                        .map(host -> partitions.getOrDefault(host.partition(), 0))
                        .toList());
    }

    Machine machine() {
        return machine;
    }

    /** By their numbers. */
    List<String> queues() {
        return List.copyOf(queues.keySet());
    }

    /** Those of the workload that the machine does not have. Their jobs may have any node. */
    List<String> strayQueues() {
        return strayQueues;
    }

    /** Those of the names that the machine has. */
    BitSet nodes(List<String> names) {
        BitSet nodes = new BitSet();
        names.stream().filter(hosts::containsKey).mapToInt(hosts::get).forEach(nodes::set);
        return nodes;
    }

    /**
     * Null for a job that the machine is too small for.
     *
     * @param number its place in the workload, which its drawn shares depend on
     */
    @Nullable
    JobSpec spec(RecordedJob job, int number) {
        JobSpec shape = shapes.computeIfAbsent(
                        new Ask(queues.getOrDefault(queueOf(job.credentials()), 0), job.size()), this::shape)
                .orElse(null);
        if (shape == null) {
            return null;
        }
        Use use = new Use(
                cpu.share(job.cpuShare(), Dice.of(seed, number, 0)),
                memory.share(job.memoryShare(), Dice.of(seed, number, 1)));
        return new JobSpec(
                shape.queue(),
                shape.nodes(),
                shape.perNode(),
                job.limit() > 0 ? job.limit() : Math.max(1, job.run()),
                job.run(),
                0,
                owners.getOrDefault(job.credentials(), Owner.NOBODY),
                use.equals(Use.FULL) ? Use.FULL : use,
                1);
    }

    static String queueOf(Credentials credentials) {
        String names = orEmpty(credentials.queue());
        return names.indexOf(',') < 0 && names.indexOf('@') < 0 ? names : names.split("[,@]", 2)[0];
    }

    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }

    private List<Integer> nodesOf(String queue) {
        List<Integer> all = IntStream.range(0, plant.hosts().size()).boxed().toList();
        List<Integer> own = all.stream()
                .filter(at -> plant.hosts().get(at).queues().isEmpty()
                        || plant.hosts().get(at).queues().contains(queue))
                .toList();
        if (!own.isEmpty() || plant.rules().queues().containsKey(queue)) {
            return own;
        }
        if (!queue.isEmpty()) {
            strayQueues.add(queue);
        }
        return all;
    }

    /** On as many nodes as it had; or else on as few as can be, and up to twice that if its cores then divide evenly. */
    private Optional<JobSpec> shape(Ask ask) {
        Integer had = ask.size.nodes();
        int cores = Objects.requireNonNull(ask.size.cores());
        List<Integer> nodes = machine.queues().get(ask.queue);
        Predicate<Integer> fits = count -> machine.canRun(spread(ask, count));
        if (had != null && had > 0 && fits.test(had)) {
            return Optional.of(spread(ask, had));
        }
        int largest = nodes.stream()
                .mapToInt(node -> machine.nodes().get(node).cores())
                .max()
                .orElse(1);
        int most = Math.min(cores, nodes.size());
        return IntStream.rangeClosed(Math.ceilDiv(cores, largest), most)
                .boxed()
                .filter(fits)
                .findFirst()
                .map(fewest -> IntStream.rangeClosed(fewest, Math.min(most, 2 * fewest))
                        .boxed()
                        .filter(count -> cores % count == 0 && fits.test(count))
                        .findFirst()
                        .orElse(fewest))
                .map(count -> spread(ask, count));
    }

    private JobSpec spread(Ask ask, int nodes) {
        Resources size = ask.size;
        return new JobSpec(
                ask.queue,
                nodes,
                new Amounts(
                        Math.ceilDiv(Objects.requireNonNull(size.cores()), nodes),
                        plant.countsMemory() ? Objects.requireNonNullElse(size.memoryBytes(), 0L) / nodes : 0,
                        plant.countsGpus() ? Math.ceilDiv(Objects.requireNonNullElse(size.gpus(), 0), nodes) : 0),
                1,
                0,
                0);
    }
}
