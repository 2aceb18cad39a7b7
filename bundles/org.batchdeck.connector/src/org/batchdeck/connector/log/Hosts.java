package org.batchdeck.connector.log;

import java.util.Set;
import org.batchdeck.connector.model.HostList;
import org.jspecify.annotations.Nullable;

/** The hosts of a job, from a log that names each. */
public final class Hosts {
    private Hosts() {}

    /** As a {@link HostList}; null for none, or if a name would not read back as itself. */
    public static @Nullable String list(Set<String> names) {
        for (String name : names) {
            if (name.isEmpty() || name.indexOf('[') >= 0 || name.indexOf(']') >= 0 || name.indexOf(',') >= 0) {
                return null;
            }
        }
        return switch (names.size()) {
            case 0 -> null;
            case 1 -> names.iterator().next();
            default -> HostList.compress(names);
        };
    }
}
