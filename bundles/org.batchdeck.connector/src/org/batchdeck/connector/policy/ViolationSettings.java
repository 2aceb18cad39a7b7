package org.batchdeck.connector.policy;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** What is done about a job that uses more of one resource than it asked for. */
public record ViolationSettings(Property when, Property duration, Property action) {
    public static final ViolationSettings CORES = of("Cores");
    public static final ViolationSettings MEMORY = of("Memory");
    public static final ViolationSettings SWAP = of("Swap");
    public static final ViolationSettings DISK = of("Disk");

    static final List<Property> ALL = Stream.of(CORES, MEMORY, SWAP, DISK)
            .flatMap(one -> Stream.of(one.when, one.duration, one.action))
            .toList();

    private static ViolationSettings of(String resource) {
        String name = resource.toUpperCase(Locale.ROOT) + "_VIOLATION";
        String section = PolicySections.group(PolicySections.VIOLATIONS, resource);
        return new ViolationSettings(
                Property.of(
                                name,
                                section,
                                resource + " enforced",
                                ValueForm.CHOICE,
                                "Never, at once, after a duration, or only while other jobs wait.",
                                "never",
                                "always",
                                "after-duration",
                                "when-blocking")
                        .usually("never"),
                Property.of(
                                name + "_TIME",
                                section,
                                resource + " tolerated for",
                                ValueForm.DURATION,
                                "The duration after which it is enforced.")
                        .usually("300")
                        .within(1, PolicyModel.LONGEST),
                Property.of(
                                name + "_ACTION",
                                section,
                                resource + " action",
                                ValueForm.CHOICE,
                                "What happens to the job.",
                                "notify",
                                "requeue",
                                "suspend",
                                "cancel")
                        .usually("cancel"));
    }
}
