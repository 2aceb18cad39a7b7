package org.batchdeck.diagnostics.internal.rule.scheduler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Sizes;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The disk that holds the history is nearly full. */
@Component(service = Rule.class)
public final class StoreShortOfDisk extends DescribedRule {
    private static final Property FREE = threshold(
            "FREE",
            "Free space",
            ValueForm.SIZE,
            "1G",
            "The least that must be free. Below a tenth of it, this is critical.");

    private final Home home;

    @Activate
    public StoreShortOfDisk(@Reference Home home) {
        super("store-disk", "Store nearly out of disk", Category.SCHEDULER, Set.of(), FREE);
        this.home = home;
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Path folder = home.root().resolve("store").resolve(look.cluster().name());
        if (!Files.isDirectory(folder) || look.cluster().can(Capability.SAVED)) {
            return Optional.empty();
        }
        try {
            long free = Files.getFileStore(folder).getUsableSpace();
            return Optional.of(
                    free >= look.number(FREE)
                            ? List.of()
                            : List.of(new Finding(
                                    free < look.number(FREE) / 10 ? Severity.CRITICAL : Severity.SERIOUS,
                                    "store",
                                    "The store is nearly out of disk.",
                                    Sizes.format(free) + " are free in " + folder + ".",
                                    "Free some space, or move the home to a larger disk. Once it is full, nothing more is collected.",
                                    null,
                                    null)));
        } catch (IOException e) {
            throw Fault.failed("The free space of " + folder + " cannot be read", e);
        }
    }
}
