package org.batchdeck.connector.diagnosis;

import java.util.function.Predicate;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's reason for keeping a job waiting, in terms that are the same for all of them.
 *
 * @param detail what else the scheduler says, as sentences; often empty
 * @param limits which limits it may mean; none unless its kind is {@link Kind#LIMIT}
 * @param alone whether the job exceeds that limit by itself, so that waiting does not help
 */
public record Cause(Kind kind, String detail, Predicate<Limit> limits, boolean alone) {
    public Cause(Kind kind, String detail, Predicate<Limit> limits) {
        this(kind, detail, limits, false);
    }

    /** What the job waits for. */
    public enum Kind {
        /** The scheduler has not looked at it yet, or gives no reason. */
        UNSAID,
        PRIORITY,
        RESOURCES,
        /** Nodes that it needs are down, drained or reserved. */
        NODES_UNAVAILABLE,
        /** It asks for what no node has. */
        UNSATISFIABLE,
        LIMIT,
        /** It is larger, smaller or longer than its queue, QoS or cluster allows. */
        SIZE,
        ARRAY_LIMIT,
        LICENSE,
        DEPENDENCY,
        BROKEN_DEPENDENCY,
        BEGIN_TIME,
        USER_HOLD,
        OPERATOR_HOLD,
        /** The scheduler tried to start it, and gave up. */
        ERROR,
        /** Its user, account or QoS may not run there. */
        ACCESS,
        QUEUE_STOPPED,
        QUEUE_ERROR,
        RESERVATION,
        RESERVATION_GONE,
        PAUSED,
        /** The detail says it all. */
        OTHER
    }

    public static Cause of(Kind kind) {
        return of(kind, "");
    }

    public static Cause of(Kind kind, String detail) {
        return new Cause(kind, detail, limit -> false);
    }

    public static Cause limit(Predicate<Limit> limits) {
        return new Cause(Kind.LIMIT, "", limits);
    }

    public Cause alone(boolean is) {
        return new Cause(kind, detail, limits, is);
    }

    /** For a reason that the driver does not know. */
    public static Cause quoting(@Nullable String reason) {
        return reason == null
                ? of(Kind.UNSAID)
                : of(Kind.OTHER, "The scheduler's reason is " + Words.quote(reason) + ".");
    }
}
