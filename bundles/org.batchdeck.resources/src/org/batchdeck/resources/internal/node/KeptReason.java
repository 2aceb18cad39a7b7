package org.batchdeck.resources.internal.node;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;

/** Why a node was drained, where its scheduler cannot hold that. It is among the node's {@link Notes}. */
public record KeptReason(String text, Instant given, String person) {
    private static final String TEXT = "reason";
    private static final String SIGNATURE = "reason-given";

    /** The notes that remove one. */
    static final Map<String, String> NONE = Map.of(TEXT, "", SIGNATURE, "");

    /** Whether the reasons of this cluster are Batchdeck's to keep. */
    public static boolean isNeeded(Cluster cluster) {
        return cluster.driver()
                .flatMap(driver -> driver.whyNot(NodeVerb.REASON))
                .isPresent();
    }

    static Optional<KeptReason> in(Map<String, String> notes) {
        String[] signature = notes.getOrDefault(SIGNATURE, "").split(" by ", 2);
        String text = notes.get(TEXT);
        try {
            return text == null || signature.length < 2
                    ? Optional.empty()
                    : Optional.of(new KeptReason(text, Instant.parse(signature[0]), signature[1]));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** Whether a node is still out of service by someone's order. A recorded node has a state but no marks. */
    static boolean lastsOn(Node node) {
        return !NodeVerb.RESUME.holdsFor(node)
                || node.state() == NodeState.DRAINED
                || node.state() == NodeState.DRAINING;
    }

    Map<String, String> notes() {
        return Map.of(TEXT, text, SIGNATURE, given.truncatedTo(ChronoUnit.SECONDS) + " by " + person);
    }
}
