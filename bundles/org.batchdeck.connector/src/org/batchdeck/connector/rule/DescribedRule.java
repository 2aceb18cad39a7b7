package org.batchdeck.connector.rule;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** A rule that gives its description once, and then has only its check to write. */
public abstract class DescribedRule implements Rule {
    private final String id;
    private final String title;
    private final Category category;
    private final Set<Part<?>> parts;
    private final List<Property> thresholds;

    protected DescribedRule(String id, String title, Category category, Set<Part<?>> parts, Property... thresholds) {
        this.id = id;
        this.title = title;
        this.category = category;
        this.parts = parts;
        this.thresholds = List.of(thresholds);
    }

    /** @param usual as someone would type it, such as {@code 15m} */
    public static Property threshold(String name, String label, ValueForm form, String usual, String help) {
        Property property = Property.of(name, "", label, form, help);
        return property.usually(property.normal(usual, Instant.EPOCH.atZone(ZoneOffset.UTC)));
    }

    /** A threshold from 1 to 100. */
    public static Property percent(String usual, String help) {
        return threshold("PERCENT", "Percent", ValueForm.COUNT, usual, help).within(1, 100);
    }

    /** For how long something must be so before it is an alert. Empty is at once. */
    public static Property lasting(String usual, String help) {
        return threshold("AFTER", "After", ValueForm.DURATION, usual, help);
    }

    @Override
    public final String id() {
        return id;
    }

    @Override
    public final String title() {
        return title;
    }

    @Override
    public final Category category() {
        return category;
    }

    @Override
    public final Set<Part<?>> parts() {
        return parts;
    }

    @Override
    public final List<Property> thresholds() {
        return thresholds;
    }
}
