package org.batchdeck.connector.usage;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one step, to turn its next totals into rates. In doubt, a rate is unknown or too low, never too high.
 *
 * @param raw as the meter last gave them
 * @param rates the latest; one that is unknown is left out
 * @param fallen for a total that has dropped, where it stood before
 * @param changed the look that first saw these values
 * @param sampled the look that last counted as a sample
 */
record StepTrail(
        int tasks,
        Map<JobGauge, Double> raw,
        Map<JobGauge, Double> rates,
        Map<JobGauge, Double> fallen,
        Look changed,
        Look sampled,
        Look seen) {
    /** Figures that have stood for this many refreshes are those of an idle job. */
    private static final double IDLE_AFTER = 1.5;

    private static final double ALIKE = 0.1;

    /** A step of which nothing earlier is known. */
    static StepTrail first(Meter.Step step, Look look) {
        return new StepTrail(step.tasks(), step.values(), Map.of(), Map.of(), look, look, look);
    }

    /** As a step that began after this look would have been seen by it. */
    static StepTrail unborn(Meter.Step step, Look look) {
        Map<JobGauge, Double> zeros = new EnumMap<>(JobGauge.class);
        step.values().keySet().forEach(gauge -> zeros.put(gauge, 0.0));
        return new StepTrail(step.tasks(), zeros, Map.of(), Map.of(), look, look, look);
    }

    /** @param refresh in seconds, as {@link Meter#refresh} */
    StepTrail next(Meter.Step step, Look look, double refresh) {
        if (step.tasks() != tasks) {
            return first(step, look);
        }
        boolean same = step.values().equals(raw);
        if (same && look.since(sampled) < refresh * IDLE_AFTER) {
            return new StepTrail(tasks, raw, rates, fallen, changed, sampled, look);
        }
        // What was taken for idling may have been a node that did not report, whose next total holds all of that time.
        double seconds = look.since(refresh > 0 && !sampled.equals(changed) ? changed : seen);
        Map<JobGauge, Double> newRates = new EnumMap<>(JobGauge.class);
        Map<JobGauge, Double> newFallen = new HashMap<>(fallen);
        step.values().forEach((gauge, total) -> {
            Double before = raw.get(gauge);
            if (!gauge.isRate() || before == null) {
                return;
            }
            if (total < before) {
                newFallen.merge(gauge, before, Math::max);
            } else if (total >= fallen.getOrDefault(gauge, Double.POSITIVE_INFINITY)) {
                // The drop may have been no reset, but a part that was missing and is now back.
                newFallen.remove(gauge);
            } else {
                newRates.put(gauge, rate(total - before, seconds, refresh, rates.getOrDefault(gauge, 0.0)));
            }
        });
        return new StepTrail(tasks, step.values(), newRates, newFallen, same ? changed : look, look, look);
    }

    /** Null when it is unknown. */
    @Nullable
    Double value(JobGauge gauge) {
        return (gauge.isRate() ? rates : raw).get(gauge);
    }

    /**
     * A total that is renewed now and then has grown for a whole number of refreshes, however long ago it was looked at.
     * Of the two numbers that fit, the smaller is believed only if it continues the latest rate.
     */
    private static double rate(double growth, double seconds, double refresh, double latest) {
        if (refresh == 0) {
            return growth / seconds;
        }
        double refreshes = seconds / refresh;
        double low = growth / (Math.ceil(refreshes) * refresh);
        double high = growth / (Math.max(1, Math.floor(refreshes)) * refresh);
        if (Math.abs(low - latest) <= Math.min(Math.abs(high - latest), latest * ALIKE)) {
            return low;
        }
        // Looks that keep step with the refreshes hardly ever see one more.
        return refreshes % 1 < ALIKE / 2
                ? high
                : high <= latest * (1 + ALIKE) ? Math.max(low, Math.min(high, latest)) : low;
    }
}
