package org.batchdeck.diagnostics.internal.trigger;

import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.UUID;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.jspecify.annotations.Nullable;

/**
 * One event of one trigger, from when it fell due.
 *
 * @param actual when it was carried out; null if it was not
 * @param data the event's, until it is over
 * @param touched how many jobs or nodes it has claimed
 */
public record Firing(
        String id,
        String trigger,
        String subject,
        State state,
        Instant expected,
        @Nullable Instant actual,
        String output,
        Map<String, String> data,
        int touched) {
    private static final int LONGEST_OUTPUT = 2000;

    /** How far a firing has come. The first three are only a trigger's. */
    public enum State implements Status {
        ARMED(Tone.ACTIVE),
        WAITING(Tone.WAITING),
        DISABLED(Tone.NEUTRAL),
        DUE(Tone.WAITING),
        RUNNING(Tone.ACTIVE),
        DONE(Tone.GOOD),
        FAILED(Tone.BAD),
        /** Beyond the trigger's rate, or the jobs and nodes that it may touch. */
        CAPPED(Tone.WARNING),
        /** Seen too late. */
        MISSED(Tone.WARNING),
        /** Nobody has allowed it. */
        BLOCKED(Tone.WARNING),
        /** It was cut off, and is never repeated. */
        OUTCOME_UNKNOWN(Tone.WARNING);

        private final Tone tone;

        State(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    static Firing due(Trigger trigger, String subject, Instant expected, Map<String, String> data) {
        return new Firing(
                UUID.randomUUID().toString().substring(0, 13),
                trigger.name(),
                subject,
                State.DUE,
                expected,
                null,
                "",
                data,
                0);
    }

    boolean over() {
        return state != State.DUE && state != State.RUNNING;
    }

    Firing running(Instant now) {
        return new Firing(id, trigger, subject, State.RUNNING, expected, now, "", data, 0);
    }

    Firing touching(int items) {
        return new Firing(id, trigger, subject, state, expected, actual, output, data, items);
    }

    Firing ended(State how, String words) {
        String cut = words.length() > LONGEST_OUTPUT ? words.substring(0, LONGEST_OUTPUT) + "…" : words;
        return new Firing(
                id,
                trigger,
                subject,
                how,
                expected,
                EnumSet.of(State.CAPPED, State.MISSED, State.BLOCKED).contains(how) ? null : actual,
                cut.strip(),
                Map.of(),
                touched);
    }
}
