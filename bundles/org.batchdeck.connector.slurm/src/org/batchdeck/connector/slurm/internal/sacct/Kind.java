package org.batchdeck.connector.slurm.internal.sacct;

import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.slurm.internal.notation.JobStates;
import org.batchdeck.connector.slurm.internal.notation.NodeLists;
import org.batchdeck.connector.slurm.internal.notation.Tres;

/** What a column can hold. It tells where a separator or a line break inside free text belongs. */
enum Kind {
    ID,
    TIME,
    DURATION,
    COUNT,
    WHOLE,
    STATE,
    MEMORY,
    TRES,
    HOSTS,
    /** Some figure that no attempt needs. */
    FIGURE,
    /** A name that an administrator chose. */
    WORD,
    /** Words joined by commas. */
    LIST,
    /** Whatever a user typed. */
    TEXT,
    PATH,
    /** What follows the separator that {@code sacct -p} ends each line with. */
    NOTHING;

    boolean isFreeText() {
        return this == TEXT || this == PATH;
    }

    boolean mayHold(String separator) {
        return isFreeText() || (separator.equals(",") && (this == TRES || this == HOSTS || this == LIST));
    }

    boolean accepts(String value) {
        if (!isFreeText() && value.indexOf('\n') >= 0) {
            return false;
        }
        return switch (this) {
            case ID -> JobIds.isId(value);
            case TIME -> Amounts.absent(value) || TimeSpellings.looksLikeTime(value);
            case DURATION -> parses(() -> Amounts.seconds(value));
            case COUNT -> parses(() -> Amounts.count(value));
            case WHOLE -> parses(() -> Amounts.whole(value));
            case STATE -> parses(() -> JobStates.recorded(value));
            case MEMORY -> parses(() -> RequestedMemory.bytes(value, 1, 1));
            case TRES -> parses(() -> Tres.parse(value));
            case HOSTS -> Amounts.absent(value) || value.equals(NodeLists.NONE) || NodeLists.valid(value) != null;
            case FIGURE -> Amounts.absent(value) || Numbers.isDigit(value.charAt(0));
            case PATH -> value.isEmpty() || value.startsWith("/");
            case NOTHING -> value.isEmpty();
            case WORD, LIST, TEXT -> true;
        };
    }

    private static boolean parses(Runnable parser) {
        try {
            parser.run();
            return true;
        } catch (BadValue e) {
            return false;
        }
    }
}
