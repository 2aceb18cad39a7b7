package org.batchdeck.connector.change;

import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;

/**
 * What became of one item of a change.
 *
 * @param remark why, in the scheduler's words or ours; may be empty
 */
public record Result(Verdict verdict, String remark) {

    /** The judgement on an item. */
    public enum Verdict implements Status {
        /** Read back in the wanted state. */
        DONE(Tone.GOOD),
        /** The scheduler accepted something that cannot be read back, such as a signal. */
        SENT(Tone.GOOD),
        /** It was in the wanted state already. */
        UNCHANGED(Tone.NEUTRAL),
        FAILED(Tone.BAD),
        /** An earlier command's outcome was unknown, so this item's was never run. */
        NOT_RUN(Tone.WARNING),
        /** Its command may or may not have had its effect. It is never repeated by itself. */
        OUTCOME_UNKNOWN(Tone.WARNING);

        private final Tone tone;

        Verdict(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }

        public boolean succeeded() {
            return this == DONE || this == SENT || this == UNCHANGED;
        }
    }
}
