package org.batchdeck.connector.policy;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.Property;

/**
 * A policy in the simulator's terms.
 *
 * @param values of {@link #SETTINGS}, by their ids; the others are as usual
 * @param unmodelled the scheduler's settings in force that the simulator has nothing for, each as "Name=value"
 */
public record PolicyModel(Map<String, String> values, List<String> unmodelled) {
    /** Ten years: the most that a time may be, so that sums of times cannot overflow. */
    static final long LONGEST = 3650L * 86_400;

    /** All that the simulator implements. */
    public static final List<Property> SETTINGS = Stream.of(
                    FairShareSettings.ALL,
                    PrioritySettings.ALL,
                    JobSettings.ALL,
                    ReservationSettings.ALL,
                    ViolationSettings.ALL,
                    NodeSettings.ALL,
                    PartitionSettings.ALL,
                    BackfillSettings.ALL,
                    PreemptionSettings.ALL)
            .flatMap(List::stream)
            .toList();

    /** Submit order, with first-fit backfill. */
    public static final PolicyModel USUAL = new PolicyModel(Map.of(), List.of());

    /** Empty for one that is not set and has no usual value. */
    public String text(Property setting) {
        String value = values.getOrDefault(setting.id(), "");
        return value.isEmpty() ? setting.usual() : value;
    }

    public double number(Property setting, double unset) {
        String value = text(setting);
        return value.isEmpty() ? unset : Double.parseDouble(value);
    }
}
