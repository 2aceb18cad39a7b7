package org.batchdeck.simulator.trial;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Zoning;

/** When and where the jobs of a run may start: the warm start, the credentials' limits, and nodes that are set aside. */
final class Admission implements Zoning {
    private final BitSet nowhere = new BitSet();
    private final List<Window> windows;
    private final Quotas quotas;
    private final Map<Credentials, List<Window>> shutOut = new HashMap<>();
    private boolean begun;
    private long starts;

    private record Window(BitSet nodes, Plant.Closure closure) {}

    Admission(Plant plant, Fitting fitting, Quotas quotas) {
        this.quotas = quotas;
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
            return entrant.pinned == null ? nowhere : entrant.pinned;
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
        return job.spec().duration();
    }

    private List<Window> closedTo(Credentials job) {
        Set<Credential.Ref> own = quotas.refsOf(job);
        return windows.stream()
                .filter(window -> Collections.disjoint(window.closure.admitted(), own))
                .toList();
    }
}
