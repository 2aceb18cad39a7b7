package org.batchdeck.connector.role;

import java.util.EnumSet;
import java.util.Set;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The roles, from the most trusted down, each with what it permits until someone edits that. */
public enum Rank {
    ADMINISTRATOR(Permission.OTHER),
    OPERATOR(Permission.QUEUE_STATE),
    HELP_DESK(Permission.ALL_JOBS),
    TRUSTED_USER(Permission.OWN_JOBS),
    VIEWER(null);

    private final @Nullable Permission highest;

    Rank(@Nullable Permission highest) {
        this.highest = highest;
    }

    public String id() {
        return Words.id(name());
    }

    public String label() {
        return name().charAt(0) + id().substring(1).replace('-', ' ');
    }

    Set<Permission> usual() {
        return highest == null ? Set.of() : EnumSet.range(Permission.SUBMIT, highest);
    }
}
