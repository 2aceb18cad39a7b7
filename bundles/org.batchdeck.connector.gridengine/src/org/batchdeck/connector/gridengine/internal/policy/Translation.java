package org.batchdeck.connector.gridengine.internal.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.schema.PolicySchema;
import org.batchdeck.connector.gridengine.internal.schema.Shaped;
import org.batchdeck.connector.gridengine.internal.schema.ThingSchemas;
import org.batchdeck.connector.policy.BackfillSettings;
import org.batchdeck.connector.policy.FairShareSettings;
import org.batchdeck.connector.policy.JobSettings;
import org.batchdeck.connector.policy.MoabSettings;
import org.batchdeck.connector.policy.MultifactorSettings;
import org.batchdeck.connector.policy.NodeSettings;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.PrioritySettings;
import org.batchdeck.connector.policy.ReservationSettings;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/**
 * Grid Engine's policy in the simulator's terms. Urgency alone is a weighted sum, which Moab's priority gives exactly. With
 * a share tree it is scaled against the other jobs and added to the tickets, which the multifactor priority only comes near.
 */
public final class Translation {
    /** The simulator's weights are whole numbers. */
    private static final int SCALE = 100_000;

    private final Policy policy;
    private final Map<String, String> values = new TreeMap<>();
    private final List<String> unmodelled = new ArrayList<>();

    private Translation(Policy policy) {
        this.policy = policy;
    }

    public static PolicyModel of(Policy policy) {
        Translation it = new Translation(policy);
        it.priority();
        it.reservations();
        it.nodes();
        Stream.of("maxujobs", "max_jobs", "max_u_jobs", "max_aj_instances", "reprioritize_interval")
                .filter(key -> it.number(key) > 0)
                .forEach(key -> it.lacks(key, ""));
        it.set(JobSettings.PRIORITY_ACCRUAL, "always");
        it.set(ReservationSettings.RESERVATION_CREATORS, "administrators");
        if (it.number("flush_finish_sec") == 0 && it.number("flush_submit_sec") == 0) {
            it.set(BackfillSettings.SCHEDULING_INTERVAL, it.text("schedule_interval"));
        } else {
            it.lacks("schedule_interval", "with flushes, taken as a pass at each change");
        }
        return new PolicyModel(Map.copyOf(it.values), List.copyOf(it.unmodelled));
    }

    private void priority() {
        boolean urgent = number("weight_urgency") > 0;
        boolean tickets = number("weight_ticket") > 0;
        double perSlot = 0;
        for (Entity complex : things(ThingSchemas.COMPLEX)) {
            double urgency =
                    Objects.requireNonNullElse(Amounts.number(complex.values().get("urgency")), 0.0);
            if (complex.name().equals("slots")) {
                perSlot = urgency;
            } else if (urgent && urgency != 0) {
                unmodelled.add(
                        "urgency of " + complex.name() + "=" + complex.values().get("urgency"));
            }
        }
        double perSecond = number("weight_waiting_time");
        set(PrioritySettings.IGNORE_NICE, ValueForm.YES);
        if (tickets
                && number("weight_tickets_share") > 0
                && !things(ThingSchemas.SHARE_NODE).isEmpty()) {
            shareTree();
            if (urgent && (perSecond > 0 || perSlot > 0)) {
                // What a day of waiting is worth, against a job of a hundred slots.
                double day = Math.max(0, perSecond) * 86_400;
                double aged = day / (day + Math.max(0, perSlot) * 100);
                set(MultifactorSettings.MAX_AGE, "86400");
                weigh(MultifactorSettings.AGE, number("weight_urgency") * aged);
                weigh(MultifactorSettings.SIZE, number("weight_urgency") * (1 - aged));
                lacks("weight_urgency", "taken as weights of age and size");
            }
        } else if (urgent && (perSecond != 0 || perSlot != 0)) {
            set(PrioritySettings.KIND, PrioritySettings.MOAB);
            double larger = Math.max(Math.abs(perSecond * 60), Math.abs(perSlot));
            weigh(MoabSettings.Subcomponent.QUEUE_TIME.weight(), perSecond * 60 / larger);
            weigh(MoabSettings.Subcomponent.CORES.weight(), perSlot / larger);
        }
        if (tickets) {
            lacks("weight_ticket", "for override tickets");
            if (number("weight_tickets_functional") > 0) {
                lacks("weight_tickets_functional", "");
            }
        }
        if (number("weight_priority") != 0) {
            lacks("weight_priority", "");
        }
        if (urgent && number("weight_deadline") != 0) {
            lacks("weight_deadline", "");
        }
    }

    private void shareTree() {
        set(PrioritySettings.KIND, PrioritySettings.MULTIFACTOR);
        set(FairShareSettings.ALGORITHM, FairShareSettings.CLASSIC);
        set(FairShareSettings.METRIC, FairShareSettings.USED);
        weigh(MultifactorSettings.FAIR_SHARE, number("weight_ticket"));
        if (number("halftime") == 0) {
            set(FairShareSettings.NEVER_FADES, ValueForm.YES);
        } else {
            set(FairShareSettings.HALF_LIFE, Long.toString((long) number("halftime") * 3600));
        }
        lacks("weight_tickets_share", "taken as the classic fair-share factor");
        lacks("compensation_factor", "");
        Stream.of("halflife_decay_list", "policy_hierarchy")
                .filter(key -> !text(key).isEmpty())
                .forEach(key -> lacks(key, ""));
        Stream.of("usage_weight_mem", "usage_weight_io")
                .filter(key -> number(key) != 0)
                .forEach(key -> lacks(key, ""));
    }

    private void reservations() {
        if (number("max_reservation") == 0) {
            set(ReservationSettings.RESERVATION_POLICY, "never");
            return;
        }
        set(ReservationSettings.RESERVATION_DEPTH, Long.toString((long)
                Math.min(999_999_999, number("max_reservation"))));
        lacks("max_reservation", "taken as if every job had -R y");
        if (!text("default_duration").isEmpty()) {
            lacks("default_duration", "");
        }
    }

    private void nodes() {
        if (text("queue_sort_method").equals("seqno")) {
            lacks("queue_sort_method", "taken as the order of the nodes");
            return;
        }
        String formula = text("load_formula");
        set(
                NodeSettings.NODE_ALLOCATION,
                switch (formula) {
                    case "slots" -> "least-free";
                    case "-slots" -> "most-free";
                    default -> "cpu-load";
                });
        if (!formula.matches("-?slots|(np_)?load_(avg|short|medium|long)|cpu")) {
            lacks("load_formula", "taken as the CPU load");
        }
        if (!text("job_load_adjustments").isEmpty()) {
            lacks("job_load_adjustments", "");
        }
    }

    private List<Entity> things(PolicyKind kind) {
        return policy.things().getOrDefault(kind.id(), List.of());
    }

    /** What an edit has unset is as Grid Engine would then have it. */
    private String text(String key) {
        String id = Words.id(key);
        Setting setting = PolicySchema.SCHEMA.setting(id).orElseThrow();
        return policy.settings()
                .getOrDefault(
                        id,
                        (setting instanceof Shaped shaped ? shaped.plain() : setting) instanceof Property plain
                                ? plain.usual()
                                : "");
    }

    private double number(String key) {
        return Objects.requireNonNullElse(Amounts.number(text(key)), 0.0);
    }

    private void set(Property setting, String value) {
        values.put(setting.id(), value);
    }

    private void weigh(Property setting, double weight) {
        set(setting, Long.toString(Math.round(Math.min(weight, 1e6) * SCALE)));
    }

    private void lacks(String key, String how) {
        unmodelled.add(key + "=" + text(key) + (how.isEmpty() ? "" : " (" + how + ")"));
    }
}
