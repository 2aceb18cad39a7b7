package org.batchdeck.connector.model;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.edit.Entity;

/**
 * A user, group, account or QoS that the scheduler has been told of, or something of its own that gives access or sets
 * limits, such as an association. It holds nothing that changes with use.
 *
 * @param kind one of the constants, or the scheduler's own word in lower case with dashes
 * @param parents the accounts that it belongs to
 * @param reaches what else it is itself a member of or may use, such as a group or a QoS; never what follows from those.
 *     Who may use a queue follows from the queue's settings, where those can say it.
 * @param settings those that are set on it, in the form of its driver's {@code Schema}, by their ids
 */
public record Credential(
        String kind,
        String name,
        List<String> parents,
        List<Ref> reaches,
        Map<String, String> settings,
        Map<String, Entity.Inherited> inherited) {
    public static final String USER = "user";
    public static final String GROUP = "group";
    public static final String ACCOUNT = "account";
    public static final String QOS = "qos";
    /** Only in a {@link Ref}: the queues are a part of their own. */
    public static final String QUEUE = "queue";

    /** Among what a QoS inherits: the one that it has replaced, and at whose rates it is charged. */
    public static final String STANDS_FOR = "stands-for";

    /** Names a credential. */
    public record Ref(String kind, String name) {
        /** Such as "account physics". */
        public String words() {
            return kind + " " + name;
        }
    }

    public Credential(String kind, String name, List<String> parents, Map<String, String> settings) {
        this(kind, name, parents, List.of(), settings, Map.of());
    }

    public Ref ref() {
        return new Ref(kind, name);
    }
}
