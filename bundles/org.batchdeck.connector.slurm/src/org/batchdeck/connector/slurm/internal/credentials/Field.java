package org.batchdeck.connector.slurm.internal.credentials;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.jspecify.annotations.Nullable;

/**
 * A setting as sacctmgr lists and takes it.
 *
 * @param option its name in a format and after "set". Several settings share a list of resources.
 * @param resource the one item of such a list that it stands for; else empty
 * @param measure null when it bounds no jobs
 */
record Field(
        Setting setting,
        String id,
        String option,
        Spelling spelling,
        String resource,
        Limit.@Nullable Measure measure,
        Limit.Scope scope) {
    private static final long MOST = 2_000_000_000;
    private static final int DECIMALS = 6;

    /** How Slurm writes a value. */
    enum Spelling {
        NUMBER,
        DECIMAL,
        MINUTES,
        SECONDS,
        CLOCK,
        WORDS,
        RESOURCE,
        RESOURCE_MINUTES,
        RESOURCES
    }

    static Field of(Setting setting, String option, Spelling spelling) {
        return new Field(setting, setting.id(), option, spelling, "", null, Limit.Scope.TOTAL);
    }

    Field bounding(Limit.Measure what, Limit.Scope how) {
        return new Field(setting, id, option, spelling, resource, what, how);
    }

    Field forResource(String name) {
        return new Field(setting, id, option, spelling, name, measure, scope);
    }

    /** A group limit binds all below its association together, and is not handed down. */
    boolean isInherited() {
        return !option.startsWith("Grp");
    }

    /** The setting's value in a cell that is not empty; empty if it has none. */
    String read(String cell) {
        return switch (spelling) {
            case NUMBER, WORDS -> cell;
            case DECIMAL ->
                cell.matches("\\d+(\\.\\d+)?")
                        ? new BigDecimal(cell).stripTrailingZeros().toPlainString()
                        : "";
            case MINUTES, CLOCK -> Objects.toString(Amounts.wholeSeconds(cell), "");
            case SECONDS -> Objects.toString(Amounts.wholeSeconds(cell), "").replaceFirst("^0$", "");
            case RESOURCE -> Objects.toString(TresList.amounts(cell).get(resource), "");
            case RESOURCE_MINUTES ->
                TresList.amounts(cell).get(resource) instanceof Long minutes ? Long.toString(minutes * 60) : "";
            case RESOURCES -> {
                Map<String, Long> amounts = TresList.amounts(cell);
                amounts.keySet().removeAll(((TresList) setting).elsewhere());
                yield TresList.spelled(amounts);
            }
        };
    }

    /** What follows the option's equals sign. Slurm keeps each resource that is not named, so those that go are set to -1. */
    String written(String value, String earlier) {
        return switch (spelling) {
            case NUMBER, SECONDS -> value.isEmpty() ? "-1" : bounded(Long.parseLong(value));
            case MINUTES -> value.isEmpty() ? "-1" : bounded(minutes(value));
            case CLOCK -> value.isEmpty() ? "-1" : "0:" + bounded(Long.parseLong(value));
            case DECIMAL -> value.isEmpty() ? "-1" : decimal(value);
            case WORDS -> value;
            case RESOURCE -> resource + "=" + (value.isEmpty() ? "-1" : value);
            case RESOURCE_MINUTES -> resource + "=" + (value.isEmpty() ? -1 : minutes(value));
            case RESOURCES -> {
                Map<String, Long> amounts = TresList.amounts(value);
                TresList.amounts(earlier).keySet().forEach(name -> amounts.putIfAbsent(name, -1L));
                yield amounts.entrySet().stream()
                        .map(item -> item.getKey() + "=" + item.getValue())
                        .collect(Collectors.joining(","));
            }
        };
    }

    /** Those that a value names. */
    Set<String> resources(String value) {
        return spelling == Spelling.RESOURCES
                ? TresList.amounts(value).keySet()
                : resource.isEmpty() || value.isEmpty() ? Set.of() : Set.of(resource);
    }

    private static long minutes(String seconds) {
        return Math.ceilDiv(Long.parseLong(seconds), 60);
    }

    /** A larger number would wrap around, or be one of Slurm's marks for "none". */
    private String bounded(long number) {
        if (number < 0 || number > MOST) {
            throw setting.refusal("Slurm cannot hold so large a value, or one below 0.");
        }
        return Long.toString(number);
    }

    private String decimal(String value) {
        BigDecimal number = new BigDecimal(value);
        bounded(number.longValue());
        if (number.scale() > DECIMALS) {
            throw setting.refusal("Slurm shows only six decimal places.");
        }
        return value;
    }
}
