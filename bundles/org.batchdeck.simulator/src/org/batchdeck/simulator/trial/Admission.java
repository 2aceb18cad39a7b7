package org.batchdeck.simulator.trial;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.QosSetting;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Zoning;
import org.batchdeck.simulator.priority.Community;

/** When and where the jobs of a run may start: the warm start, the credentials' limits, and nodes that are set aside. */
final class Admission implements Zoning {
    /** The id of a QoS's setting that names those that give way to it. */
    private static final String PREEMPTS = "preempts";

    private final BitSet nowhere = new BitSet();
    private final List<Window> windows;
    private final Quotas quotas;
    private final Map<Credentials, List<Window>> shutOut = new HashMap<>();
    private final long[] tiers;
    private final Map<String, Set<String>> preempts;
    private boolean begun;
    private long starts;

    private record Window(BitSet nodes, Plant.Closure closure) {}

    Admission(Plant plant, Fitting fitting, Quotas quotas) {
        this.quotas = quotas;
        tiers = fitting.queues().stream()
                .map(name -> plant.rules().queues().getOrDefault(name, Map.of()))
                .mapToLong(settings -> Long.parseLong(
                        settings.getOrDefault(Community.TIER, settings.getOrDefault(QueueSetting.PRIORITY.id(), "0"))))
                .toArray();
        preempts = preempts(plant.rules().credentials().stream()
                .filter(it -> it.kind().equals(Credential.QOS))
                .toList());
        List<String> all = plant.hosts().stream().map(Plant.Host::name).toList();
        windows = plant.rules().closures().stream()
                .sorted(Comparator.comparingLong(Plant.Closure::from))
                .map(it -> new Window(fitting.nodes(it.hosts().isEmpty() ? all : it.hosts()), it))
                .toList();
    }

    /** The period begins. Until then only the early jobs start. */
    void begin() {
        begun = true;
    }

    long starts() {
        return starts;
    }

    /** @return whether others may now be within a limit */
    boolean ended(SimulatedJob job) {
        Entrant entrant = Entrant.of(job);
        entrant.meters.forEach(meter -> meter.add(entrant.spec, -1));
        return !entrant.meters.isEmpty();
    }

    @Override
    public BitSet barred(SimulatedJob job, long from, long until) {
        Entrant entrant = Entrant.of(job);
        if (entrant.early || windows.isEmpty()) {
            // One that is late must not wait for its own nodes in the period.
            return entrant.pinned == null || begun ? nowhere : entrant.pinned;
        }
        BitSet barred = nowhere;
        for (Window window : shutOut.computeIfAbsent(entrant.job.credentials(), this::closedTo)) {
            if (window.closure.from() >= until) {
                break;
            }
            if (window.closure.to() > from) {
                barred = barred == nowhere ? new BitSet() : barred;
                barred.or(window.nodes);
            }
        }
        return barred;
    }

    @Override
    public boolean admits(SimulatedJob job) {
        Entrant entrant = Entrant.of(job);
        return entrant.early || (begun && !entrant.isOverLimit(false));
    }

    @Override
    public boolean defers(SimulatedJob job) {
        return Entrant.of(job).isOverLimit(true);
    }

    @Override
    public boolean reserves(SimulatedJob job) {
        return begun;
    }

    @Override
    public long starts(SimulatedJob job) {
        Entrant entrant = Entrant.of(job);
        entrant.meters.forEach(meter -> meter.add(entrant.spec, 1));
        starts++;
        return Zoning.super.starts(job) + entrant.unnoticed;
    }

    @Override
    public long tier(int queue) {
        return tiers[queue];
    }

    @Override
    public boolean preempts(String qos, String other) {
        return begun && preempts.getOrDefault(qos, Set.of()).contains(other);
    }

    /** A QoS names those that it preempts, or is flagged as a preemptor of those that are flagged to give way. */
    private static Map<String, Set<String>> preempts(List<Credential> all) {
        List<String> yielding = all.stream()
                .filter(it -> isFlagged(it, "preemptee") && !isFlagged(it, "preemptor"))
                .map(Credential::name)
                .toList();
        return all.stream()
                .collect(Collectors.toMap(
                        Credential::name,
                        it -> Set.copyOf(
                                isFlagged(it, "preemptor")
                                        ? yielding
                                        : Words.items(it.settings().getOrDefault(PREEMPTS, "")))));
    }

    private static boolean isFlagged(Credential qos, String flag) {
        return Words.items(qos.settings().getOrDefault(QosSetting.FLAGS.id(), ""))
                .contains(flag);
    }

    private List<Window> closedTo(Credentials job) {
        Set<Credential.Ref> own = quotas.refsOf(job);
        return windows.stream()
                .filter(window -> Collections.disjoint(window.closure.admitted(), own))
                .toList();
    }
}
