package org.batchdeck.connector.rule;

import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.dataset.Link;
import org.jspecify.annotations.Nullable;

/**
 * Something that a rule has found.
 *
 * @param subject the name or id of what it is about, the same for as long as the trouble lasts
 * @param summary what is wrong, in a sentence
 * @param evidence the figures that show it, in a sentence
 * @param rows where to look
 * @param remedy what would mend it
 */
public record Finding(
        Severity severity,
        String subject,
        String summary,
        String evidence,
        String advice,
        @Nullable Link rows,
        @Nullable Action remedy) {
    /** In rising order. From {@link #SERIOUS} on, someone should be told. */
    public enum Severity {
        NOTICE,
        WARNING,
        SERIOUS,
        CRITICAL
    }
}
