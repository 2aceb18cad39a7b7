package org.batchdeck.connector.rule;

import java.util.List;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.jspecify.annotations.Nullable;

/**
 * Something that a rule has found.
 *
 * @param subject the name or id of what it is about, the same for as long as the trouble lasts
 * @param summary what is wrong, in a sentence
 * @param evidence the figures that show it, in a sentence
 * @param rows where to look
 * @param remedy what would mend it
 * @param items the nodes or jobs that it is about, where its subject stands for several
 */
public record Finding(
        Severity severity,
        String subject,
        String summary,
        String evidence,
        String advice,
        @Nullable Link rows,
        @Nullable Action remedy,
        List<String> items) {
    public Finding(
            Severity severity,
            String subject,
            String summary,
            String evidence,
            String advice,
            @Nullable Link rows,
            @Nullable Action remedy) {
        this(severity, subject, summary, evidence, advice, rows, remedy, List.of());
    }

    public Finding about(List<String> some) {
        return new Finding(severity, subject, summary, evidence, advice, rows, remedy, some);
    }

    /** In rising order. From {@link #SERIOUS} on, someone should be told. */
    public enum Severity implements Status {
        NOTICE,
        WARNING,
        SERIOUS,
        CRITICAL;

        public boolean isAtLeast(Severity other) {
            return compareTo(other) >= 0;
        }

        @Override
        public Tone tone() {
            return switch (this) {
                case NOTICE -> Tone.NEUTRAL;
                case WARNING -> Tone.WARNING;
                case SERIOUS, CRITICAL -> Tone.BAD;
            };
        }
    }
}
