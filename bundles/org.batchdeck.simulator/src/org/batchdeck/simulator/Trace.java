package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A scenario of nothing but arrivals that are known in advance. */
public final class Trace implements Scenario {
    /** A job, and when it is submitted. */
    public record Arrival(long time, JobSpec spec) {}

    private final List<Arrival> arrivals;
    private final Consumer<SimulatedJob> results;
    private int submitted;

    /** @param arrivals those of one instant are submitted in the order given */
    public Trace(List<Arrival> arrivals, Consumer<SimulatedJob> results) {
        this.arrivals = new ArrayList<>(arrivals);
        this.arrivals.sort(Comparator.comparingLong(Arrival::time));
        this.results = results;
    }

    /** The jobs that ran, from lines in the Standard Workload Format. */
    public static List<Arrival> arrivals(Stream<String> lines, int coresPerNode) {
        return lines.map(String::strip)
                .filter(line -> !line.isEmpty() && !SwfJob.isComment(line))
                .flatMap(line -> SwfJob.parse(line).arrival(coresPerNode).stream())
                .toList();
    }

    @Override
    public long next() {
        return submitted < arrivals.size() ? arrivals.get(submitted).time() : Simulation.NEVER;
    }

    @Override
    public void act(Simulation simulation) {
        while (next() <= simulation.now()) {
            simulation.submit(arrivals.get(submitted++).spec());
        }
    }

    @Override
    public void finished(SimulatedJob job) {
        results.accept(job);
    }
}
