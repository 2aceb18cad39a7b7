package org.batchdeck.policies.internal.trial;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.simulator.trial.Figures;
import org.batchdeck.simulator.trial.TrialResult;
import org.jspecify.annotations.Nullable;

/**
 * A figure that runs are compared by.
 *
 * @param better 1 where more is better, -1 where less is, and 0 where neither
 */
record Yardstick(Column column, int better, Function<TrialResult, @Nullable Number> value) {
    static final String UNSERVED = "unserved-jobs";

    static final List<Yardstick> ALL = Stream.concat(
                    Figures.METRICS.stream()
                            .map(metric -> new Yardstick(
                                    metric.column().notAdditive(),
                                    better(metric),
                                    run -> run.figures().of(metric))),
                    Stream.of(
                            of(
                                    "fairness",
                                    "Fairness",
                                    Unit.RATIO,
                                    1,
                                    run -> run.figures().fairness()),
                            of(
                                    "cpu-used-mean",
                                    "Mean CPU use of nodes",
                                    Unit.RATIO,
                                    1,
                                    run -> run.mean(it -> it.cpu().mean())),
                            of(
                                    "cpu-used-standard-deviation",
                                    "CPU imbalance (points)",
                                    Unit.NUMBER,
                                    -1,
                                    run -> run.mean(it -> it.cpu().deviation())),
                            of(
                                    "memory-used-mean",
                                    "Mean memory use of nodes",
                                    Unit.RATIO,
                                    0,
                                    run -> run.mean(it -> it.memory().mean())),
                            of(
                                    "memory-used-standard-deviation",
                                    "Memory imbalance (points)",
                                    Unit.NUMBER,
                                    -1,
                                    run -> run.mean(it -> it.memory().deviation())),
                            of("preemptions", "Preemptions", Unit.COUNT, -1, TrialResult::preemptions),
                            of(
                                    "cancelled-jobs",
                                    "Jobs that the policy cancels",
                                    Unit.COUNT,
                                    -1,
                                    TrialResult::cancelled),
                            of(UNSERVED, "Jobs that never run", Unit.COUNT, -1, TrialResult::unserved),
                            of(
                                    "skipped-records",
                                    "Records that cannot be replayed",
                                    Unit.COUNT,
                                    0,
                                    run -> run.setup().workload().account().leftOut())))
            .toList();

    /** The ones to look at first. */
    static final String MAIN =
            "wait-mean wait-p95 bounded-slowdown-mean utilization cpu-used-standard-deviation fairness";

    String id() {
        return column.id();
    }

    private static Yardstick of(
            String id, String label, Unit unit, int better, Function<TrialResult, @Nullable Number> value) {
        return new Yardstick(new Column(id, label, unit).notAdditive(), better, value);
    }

    private static int better(Metric metric) {
        return switch (metric) {
            case UTILIZATION -> 1;
            case WAIT_MEAN,
                    WAIT_MEDIAN,
                    WAIT_P95,
                    WAIT_MAX,
                    WAIT_TOTAL,
                    ELIGIBLE_WAIT_MEAN,
                    BACKLOG_CORE_HOURS,
                    EXPANSION_FACTOR_MEAN,
                    EXPANSION_FACTOR_MAX,
                    BOUNDED_SLOWDOWN_MEAN,
                    BYPASS_MEAN,
                    BYPASS_MAX -> -1;
            default -> 0;
        };
    }
}
