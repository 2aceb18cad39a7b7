package org.batchdeck.connector.gridengine.internal.notation;

import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The holds that people place and lift. A job may have several at once, and its reason names them all. */
public enum Hold {
    USER,
    OPERATOR,
    SYSTEM;

    /** What {@code qhold -h} takes. */
    public String letter() {
        return reason().substring(0, 1);
    }

    /** Such as "user hold". */
    public String reason() {
        return Words.id(name()) + " hold";
    }

    /** The holds that a job's reason names. */
    public static List<Hold> in(@Nullable String reason) {
        return Stream.of(values())
                .filter(hold -> reason != null && reason.contains(hold.reason()))
                .toList();
    }
}
