package org.batchdeck.organization.internal.charge;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Sizes;
import org.jspecify.annotations.Nullable;

/** How usage is charged, from some day until the next rules. */
public record Rules(Settings<RuleSetting> settings) {
    /** What holds before any rules do. */
    static final Rules DEFAULT = new Rules(new Settings<RuleSetting>(Map.of()));

    LocalDate from() {
        return settings.text(RuleSetting.FROM).map(LocalDate::parse).orElse(LocalDate.MIN);
    }

    /** A choice, or its default. */
    public String choice(RuleSetting setting) {
        return settings.text(setting)
                .orElseGet(() -> setting.description().choices().getFirst());
    }

    boolean is(RuleSetting setting, String choice) {
        return choice(setting).equals(choice);
    }

    /** The first is always charged, and the others once a rate prices them. What the first already weighs is not among them. */
    List<Resource> resources() {
        return switch (choice(RuleSetting.BASIS)) {
            case "wall-time" -> List.of(Resource.WALL_HOUR, Resource.GPU_HOUR, Resource.MEMORY_GIB_HOUR);
            case "processor-equivalent" -> List.of(Resource.PE_HOUR, Resource.GPU_HOUR);
            case "billing-units" -> List.of(Resource.BILLING_HOUR);
            default -> List.of(Resource.CORE_HOUR, Resource.GPU_HOUR, Resource.MEMORY_GIB_HOUR);
        };
    }

    boolean charges(JobState state) {
        return is(RuleSetting.JOBS, "successful")
                ? state == JobState.COMPLETED
                : state != JobState.NODE_FAIL || is(RuleSetting.NODE_FAILURES, "charged");
    }

    @Nullable
    String qosOf(Usage usage) {
        return is(RuleSetting.QOS, "requested")
                ? usage.requestedQos()
                : usage.owner().qos();
    }

    /** The amounts that may stand for a resource, of which the first that is known does. */
    List<Usage.Amount> amountsOf(Resource resource) {
        Usage.Amount amount = resource.amount(is(RuleSetting.AMOUNT, "used"));
        return is(RuleSetting.UNKNOWN, "allocated") ? List.of(amount, resource.amount(false)) : List.of(amount);
    }

    /** In its unit times seconds; null when unknown. */
    @Nullable
    BigDecimal secondsOf(Usage usage, Resource resource) {
        for (Usage.Amount amount : amountsOf(resource)) {
            BigDecimal known = usage.amounts().get(amount);
            if (known != null) {
                return known;
            }
        }
        return is(RuleSetting.UNKNOWN, "free") ? BigDecimal.ZERO : null;
    }

    /** All that they say, but for their first day. */
    String words() {
        return Stream.concat(
                        RuleSetting.CHOICES.stream().map(setting -> setting.id() + " " + choice(setting)),
                        settings
                                .number(RuleSetting.MEMORY_PER_CORE)
                                .map(bytes -> "memory-per-core " + Sizes.exactly(bytes))
                                .stream())
                .collect(Collectors.joining(", "));
    }
}
