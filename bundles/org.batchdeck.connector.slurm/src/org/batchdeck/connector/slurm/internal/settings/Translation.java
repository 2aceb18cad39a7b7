package org.batchdeck.connector.slurm.internal.settings;

import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.policy.BackfillSettings;
import org.batchdeck.connector.policy.FairShareSettings;
import org.batchdeck.connector.policy.JobSettings;
import org.batchdeck.connector.policy.MultifactorSettings;
import org.batchdeck.connector.policy.NodeSettings;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.PreemptionSettings;
import org.batchdeck.connector.policy.PrioritySettings;
import org.batchdeck.connector.policy.ReservationSettings;
import org.batchdeck.connector.policy.ViolationSettings;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;

/** Puts Slurm's policy in the simulator's terms. Each setting that is not at its default is either used here, or named. */
public final class Translation {
    private static final Map<Key, Property> MULTIFACTOR = Map.ofEntries(
            Map.entry(PriorityKeys.AGE, MultifactorSettings.AGE),
            Map.entry(PriorityKeys.ASSOCIATION, MultifactorSettings.ASSOCIATION),
            Map.entry(PriorityKeys.FAIR_SHARE, MultifactorSettings.FAIR_SHARE),
            Map.entry(PriorityKeys.SIZE, MultifactorSettings.SIZE),
            Map.entry(PriorityKeys.PARTITION, MultifactorSettings.PARTITION),
            Map.entry(PriorityKeys.QOS, MultifactorSettings.QOS),
            Map.entry(PriorityKeys.CORES, MultifactorSettings.CORES),
            Map.entry(PriorityKeys.MEMORY, MultifactorSettings.MEMORY),
            Map.entry(PriorityKeys.NODES, MultifactorSettings.NODES),
            Map.entry(PriorityKeys.GPUS, MultifactorSettings.GPUS),
            Map.entry(PriorityKeys.MAX_AGE, MultifactorSettings.MAX_AGE),
            Map.entry(PriorityKeys.FAVOR_SMALL, MultifactorSettings.FAVOR_SMALL),
            Map.entry(PriorityKeys.RELATIVE, MultifactorSettings.SMALL_RELATIVE_TO_TIME),
            Map.entry(PriorityKeys.NOT_NORMALIZED, MultifactorSettings.NOT_NORMALIZED),
            Map.entry(PriorityKeys.PERIOD, PrioritySettings.PERIOD),
            Map.entry(PriorityKeys.HALF_LIFE, FairShareSettings.HALF_LIFE),
            Map.entry(PriorityKeys.DAMPENING, FairShareSettings.DAMPENING));

    private final Policy policy;
    private final Map<String, String> values = new TreeMap<>();
    private final Set<String> used = new HashSet<>();

    private Translation(Policy policy) {
        this.policy = policy;
    }

    public static PolicyModel of(Policy policy) {
        Translation it = new Translation(policy);
        it.priority();
        it.backfill();
        it.running();
        it.preemption();
        return new PolicyModel(
                Collections.unmodifiableMap(it.values),
                PolicyKeys.ALL.stream()
                        .filter(key -> !it.used.contains(key.id()) && !key.same(it.value(key), key.read("")))
                        .flatMap(it::named)
                        .toList());
    }

    private void priority() {
        if (!take(PriorityKeys.TYPE).equals("multifactor")) {
            PriorityKeys.ALL.forEach(this::take);
            return;
        }
        put(PrioritySettings.KIND, PrioritySettings.MULTIFACTOR);
        MULTIFACTOR.forEach((key, setting) -> put(setting, take(key)));
        put(FairShareSettings.NEVER_FADES, take(PriorityKeys.NEVER_DECAYS));
        put(JobSettings.PRIORITY_ACCRUAL, is(PriorityKeys.ACCRUE_ALWAYS) ? "always" : "eligible");
        String algorithm = value(PriorityKeys.ALGORITHM);
        put(
                FairShareSettings.ALGORITHM,
                algorithm.equals("fair-tree") ? FairShareSettings.FAIR_TREE : FairShareSettings.CLASSIC);
        if (algorithm.equals("classic")) {
            take(PriorityKeys.ALGORITHM);
        }
    }

    /** Slurm reserves whole nodes for every job that it tries, unless it is told otherwise. */
    private void backfill() {
        if (take(BackfillKeys.TYPE).equals("builtin")) {
            put(BackfillSettings.BACKFILL, "none");
            PolicyKeys.ALL.stream().filter(key -> key.title().contains(" bf_")).forEach(this::take);
            return;
        }
        put(
                BackfillSettings.BACKFILL,
                Words.items(value(PolicyKeys.OTHER_PARAMETERS)).contains("bf_interval=-1") ? "none" : "first-fit");
        put(BackfillSettings.BACKFILL_INTERVAL, take(BackfillKeys.INTERVAL));
        put(BackfillSettings.BACKFILL_WINDOW, take(BackfillKeys.WINDOW));
        put(BackfillSettings.BACKFILL_RESOLUTION, take(BackfillKeys.RESOLUTION));
        put(ReservationSettings.RESERVE_WHOLE_NODES, ValueForm.YES);
        put(BackfillSettings.BACKFILL_DEPTH, take(BackfillKeys.DEPTH));
        put(
                ReservationSettings.RESERVATION_DEPTH,
                take(value(BackfillKeys.RESERVED).equals("0") ? BackfillKeys.DEPTH : BackfillKeys.RESERVED));
    }

    private void running() {
        // Whether jobs have ended or arrived, the main pass comes this often.
        String delay = take(RunningKeys.BATCH_DELAY);
        put(BackfillSettings.SCHEDULING_INTERVAL, delay.equals("0") ? "" : delay);
        String overrun = take(RunningKeys.OVERRUN);
        if (!overrun.isEmpty()) {
            put(
                    JobSettings.JOB_OVERRUN,
                    Long.toString(
                            overrun.equals(Notation.UNLIMITED)
                                    ? Duration.ofDays(365).toSeconds()
                                    : Durations.parse(overrun)));
        }
        put(ViolationSettings.MEMORY.when(), is(RunningKeys.MEMORY_KILL) ? "always" : "");
        put(NodeSettings.NODE_ALLOCATION, is(RunningKeys.LEAST_LOADED) ? "most-free" : "");
        put(ReservationSettings.RESERVATION_CREATORS, "administrators");
        // Only select/linear has neither cores nor sockets to give out.
        String unit = value(RunningKeys.UNIT);
        boolean wholeNodes = unit.isEmpty() || unit.equals("memory");
        put(NodeSettings.NODE_SHARING, wholeNodes ? "single-job" : "");
        if (wholeNodes || unit.equals("cpu-memory")) {
            take(RunningKeys.UNIT);
        }
    }

    private void preemption() {
        String type = take(RunningKeys.PREEMPT_TYPE);
        String mode = take(RunningKeys.PREEMPT_MODE);
        String exempt = take(RunningKeys.EXEMPT);
        boolean youngest = is(RunningKeys.YOUNGEST);
        if (!type.equals("none") && !mode.equals("off")) {
            put(PreemptionSettings.PREEMPT_BY, type.equals("qos") ? "qos" : "queue");
            put(PreemptionSettings.PREEMPT_MODE, mode);
            put(PreemptionSettings.PREEMPT_EXEMPT_TIME, mode.equals("suspend") ? "" : exempt);
            put(PreemptionSettings.PREEMPT_ORDER, youngest ? "youngest" : "");
        }
    }

    private Stream<String> named(Key key) {
        String text = key.within("", value(key));
        return key.option() == null
                ? Stream.of(key.word() + "=" + text)
                : Words.items(text).stream().filter(key.option()::owns).map(item -> key.word() + "=" + item);
    }

    private void put(Property setting, String value) {
        if (!value.isEmpty()) {
            values.put(setting.id(), value);
        }
    }

    private boolean is(Key flag) {
        return take(flag).equals(ValueForm.YES);
    }

    private String take(Key key) {
        used.add(key.id());
        return value(key);
    }

    private String value(Key key) {
        return policy.settings().getOrDefault(key.id(), key.usual());
    }
}
