package org.batchdeck.policies.internal.trial;

import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.jspecify.annotations.Nullable;

/** One figure, before and after. */
record Shift(@Nullable Number before, @Nullable Number after) {
    /** A change of less than this share is no change. */
    private static final double NOISE = 0.01;

    /** How the edited side fares. */
    enum Verdict implements Status {
        BETTER(Tone.GOOD),
        SAME(Tone.NEUTRAL),
        WORSE(Tone.BAD);

        private final Tone tone;

        Verdict(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    @Nullable
    Double difference() {
        return before == null || after == null ? null : Double.valueOf(after.doubleValue() - before.doubleValue());
    }

    /** As a share of the figure before; unknown when that was 0 and this is not. */
    @Nullable
    Double change() {
        Double difference = difference();
        if (difference == null || difference == 0) {
            return difference;
        }
        return before == null || before.doubleValue() == 0 ? null : Double.valueOf(difference / before.doubleValue());
    }

    /** @see Yardstick#better */
    @Nullable
    Verdict verdict(int better) {
        Double difference = difference();
        Double change = change();
        if (difference == null || better == 0) {
            return null;
        }
        return change != null && Math.abs(change) < NOISE
                ? Verdict.SAME
                : difference * better > 0 ? Verdict.BETTER : Verdict.WORSE;
    }
}
