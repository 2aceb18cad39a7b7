package org.batchdeck.workload.internal.sizing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.batchdeck.connector.Fault;

/** Looks for the ratios, durations and steps that cost least. It tries a grid for CPU and for memory in turn, until neither gains. */
final class Search {
    private static final int MOST_ROUNDS = 4;
    private static final double GAIN = 1e-9;

    private final Function<SizingPolicy, Replay.Totals> replay;
    private final double longest;
    private SizingPolicy best;
    private Replay.Totals totals;

    /** @param longest the run time that is still allowed */
    Search(SizingPolicy first, Function<SizingPolicy, Replay.Totals> replay, double longest) {
        this.replay = replay;
        this.longest = longest;
        best = first;
        totals = replay.apply(first);
    }

    SizingPolicy cheapest() {
        consider(best.with(still(best.cpu()), still(best.memory())));
        for (int round = 0; round < MOST_ROUNDS; round++) {
            SizingPolicy before = best;
            around(best.cpu()).forEach(band -> consider(best.with(band, best.memory())));
            around(best.memory()).forEach(band -> consider(best.with(best.cpu(), band)));
            // A machine type may be cheaper only if both move.
            List<Band> cpus = around(best.cpu());
            List<Band> memories = around(best.memory());
            for (int at = 0; round == 0 && at < cpus.size(); at++) {
                consider(best.with(cpus.get(at), memories.get(at)));
            }
            if (best.equals(before)) {
                break;
            }
        }
        return best;
    }

    private void consider(SizingPolicy policy) {
        if (Thread.currentThread().isInterrupted()) {
            throw Fault.failed("The search was cancelled.");
        }
        try {
            Replay.Totals tried = replay.apply(policy);
            if (isBetter(tried)) {
                best = policy;
                totals = tried;
            }
        } catch (Fault unusable) {
            // Settings under which the job cannot run are no candidates.
        }
    }

    private boolean isBetter(Replay.Totals tried) {
        List<ToDoubleFunction<Replay.Totals>> aims = List.of(
                one -> Math.max(longest, one.seconds()),
                one -> Objects.requireNonNullElse(one.cost(), Double.MAX_VALUE / 2),
                Replay.Totals::coreSeconds,
                Replay.Totals::memoryGibHours,
                one -> one.moves().size());
        for (ToDoubleFunction<Replay.Totals> aim : aims) {
            double now = aim.applyAsDouble(totals);
            double gain = now - aim.applyAsDouble(tried);
            if (Math.abs(gain) > GAIN * now) {
                return gain > 0;
            }
        }
        return false;
    }

    private static Band still(Band band) {
        return new Band(1, band.upperFor(), 0, band.lowerFor(), band.step(), band.least(), band.most(), band.grain());
    }

    private static List<Band> around(Band band) {
        List<Band> bands = new ArrayList<>(List.of(still(band)));
        for (double upper : new double[] {0.9, 1}) {
            for (long upperFor : new long[] {30, 300}) {
                for (double lower : new double[] {0.05, 0.25, 0.5, 0.75}) {
                    for (long lowerFor : new long[] {60, 300, 1200, 3600}) {
                        for (Double step : Arrays.asList(0.25, 0.5, null)) {
                            bands.add(new Band(
                                    upper, upperFor, lower, lowerFor, step, band.least(), band.most(), band.grain()));
                        }
                    }
                }
            }
        }
        return bands;
    }
}
