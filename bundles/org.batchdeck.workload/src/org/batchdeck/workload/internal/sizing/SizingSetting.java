package org.batchdeck.workload.internal.sizing;

import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** The settings of a replay. A ratio reaches it as a number from 0 to 1. */
public enum SizingSetting implements Setting {
    CPU_UPPER("CPU", "Grow above", ValueForm.DECIMAL, "90%", "Cores used, as a share of the size."),
    CPU_UPPER_FOR("CPU", "When above for", ValueForm.DURATION, "30s", "Without a break."),
    CPU_LOWER("CPU", "Shrink below", ValueForm.DECIMAL, "5%", "0% never shrinks."),
    CPU_LOWER_FOR("CPU", "When below for", ValueForm.DURATION, "5m", "Without a break."),
    CPU_STEP("CPU", "Step", ValueForm.DECIMAL, "50%", "Of the size; auto fits recent use."),
    CPU_MIN("CPU", "Fewest cores", ValueForm.COUNT, "", "By default 1."),
    CPU_MAX("CPU", "Most cores", ValueForm.COUNT, "", "By default any."),
    MEMORY_UPPER("Memory", "Grow above", ValueForm.DECIMAL, "90%", "Memory used, as a share of the size."),
    MEMORY_UPPER_FOR("Memory", "When above for", ValueForm.DURATION, "30s", "Without a break."),
    MEMORY_LOWER("Memory", "Shrink below", ValueForm.DECIMAL, "5%", "0% never shrinks."),
    MEMORY_LOWER_FOR("Memory", "When below for", ValueForm.DURATION, "5m", "Without a break."),
    MEMORY_STEP("Memory", "Step", ValueForm.DECIMAL, "50%", "Of the size; auto fits recent use."),
    MEMORY_MIN("Memory", "Least memory", ValueForm.SIZE, "", "By default 64M."),
    MEMORY_MAX("Memory", "Most memory", ValueForm.SIZE, "", "By default any."),
    PAUSE("Moves", "Pause", ValueForm.DURATION, "1m", "For each move; 0s is none."),
    MOVE_ON_SWAP("Moves", "Move on swap", ValueForm.FLAG, "", "Grow at the first use of swap."),
    SLOWDOWN("Moves", "Slowdown allowed", ValueForm.DECIMAL, "10%", "Of the run time, in a search."),
    MACHINES("Prices", "Sizes", ValueForm.CHOICE, "any", "Any size, or whole node types.", "any", "node-types"),
    CATALOGUE("Prices", "Catalogue", ValueForm.PATH, "", "CSV: name, cores, memory, price."),
    CORE_HOUR("Prices", "Core-hour", ValueForm.DECIMAL, "", "In place of the cluster's rate."),
    MEMORY_GIB_HOUR("Prices", "Memory GiB-hour", ValueForm.DECIMAL, "", "In place of the cluster's rate.");

    static final String AUTO = "auto";
    static final List<String> RESOURCES = List.of("cpu", "memory");

    private static final long LONGEST = Duration.ofDays(366).toSeconds();

    private final Description description;
    private final String usual;

    SizingSetting(String section, String label, ValueForm form, String usual, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
        this.usual = usual;
    }

    /** From settings by their ids. One that CPU and memory both have sets both when it is named without either. */
    public static Map<SizingSetting, String> named(Map<String, String> byId) {
        Map<SizingSetting, String> typed = new EnumMap<>(SizingSetting.class);
        byId.forEach((id, value) -> {
            if (id.matches("(upper|lower)(-for)?|step")) {
                RESOURCES.forEach(resource -> typed.putIfAbsent(of(resource, id), value));
            } else {
                typed.put(Words.choose("setting", id, SizingSetting.class), value);
            }
        });
        return typed;
    }

    static SizingSetting of(String resource, String part) {
        return Words.choose("setting", resource + "-" + part, SizingSetting.class);
    }

    @Override
    public Description description() {
        return description;
    }

    /** As it would be typed. */
    @Override
    public String usual() {
        return usual;
    }

    @Override
    public Fault refusal(String why) {
        return Fault.badInput(id() + ": " + why);
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        String text = typed.isBlank() ? usual : typed.strip();
        if (this == PAUSE && text.matches("0+[smh]?")) {
            return "0";
        }
        if (usual.endsWith("%")) {
            return id().endsWith("-step") && text.equalsIgnoreCase(AUTO) ? AUTO : ratio(text);
        }
        String value;
        try {
            value = Setting.super.normal(text, now);
        } catch (Fault fault) {
            throw refusal(fault.sentence().substring(description.label().length() + 2));
        }
        if (description.form() == ValueForm.DURATION && Long.parseLong(value) > LONGEST) {
            throw refusal("It is longer than a year.");
        }
        return value;
    }

    private String ratio(String text) {
        double ratio = !text.matches("(\\d{1,9}(\\.\\d*)?|\\.\\d+) ?%?")
                ? -1
                : Double.parseDouble(text.replace("%", "")) / (text.endsWith("%") ? 100 : 1);
        boolean mayBeZero = this == SLOWDOWN || id().endsWith("-lower");
        if (ratio < 0 || ratio > 1 || (ratio == 0 && !mayBeZero)) {
            throw refusal(Words.quote(text) + " is not a share " + (mayBeZero ? "from 0%" : "above 0% and up")
                    + " to 100%, such as " + usual + ".");
        }
        return Double.toString(ratio);
    }
}
