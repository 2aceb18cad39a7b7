package org.batchdeck.organization.internal.access;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;

/**
 * Whether a way is open, and why.
 *
 * @param why a few words, such as "open to all"
 */
public record Verdict(State state, String why) {
    /** From the best to the worst. */
    public enum State implements Status {
        ALLOWED(Tone.GOOD),
        /** On who submits, or on something that the scheduler does not tell. */
        DEPENDS(Tone.WARNING),
        BARRED(Tone.BAD);

        private final Tone tone;

        State(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    static Verdict allowed(String why) {
        return new Verdict(State.ALLOWED, why);
    }

    static Verdict depends(String why) {
        return new Verdict(State.DEPENDS, why);
    }

    static Verdict barred(String why) {
        return new Verdict(State.BARRED, why);
    }

    /** A job must pass every check, so the worst decide. */
    static Verdict ofAll(List<Verdict> checks) {
        State worst = checks.stream()
                .map(Verdict::state)
                .max(Comparator.naturalOrder())
                .orElse(null);
        return worst == null
                ? allowed(Gate.OPEN)
                : new Verdict(
                        worst,
                        checks.stream()
                                .filter(one -> one.state == worst)
                                .map(Verdict::why)
                                .distinct()
                                .collect(Collectors.joining("; ")));
    }

    boolean isBarred() {
        return state == State.BARRED;
    }

    Verdict orBetter(Verdict other) {
        return other.state.compareTo(state) < 0 ? other : this;
    }
}
