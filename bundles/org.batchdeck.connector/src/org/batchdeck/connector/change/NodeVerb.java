package org.batchdeck.connector.change;

import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.text.Words;

/** What can be done to nodes. */
public enum NodeVerb {
    /** Its jobs finish, and it takes no more. */
    DRAIN("Drain"),
    /** Lifts both a drain and the mark of being down. */
    RESUME("Resume"),
    /** Lifts only a drain: a node that is marked down stays so. */
    UNDRAIN("Lift the drain of"),
    /** Its jobs are killed. */
    DOWN("Mark down"),
    /** Lifts only the mark of being down: a drained node stays so. */
    REVIVE("Revive"),
    /** It takes no more jobs, reboots once idle, and then is as it was before. */
    REBOOT("Reboot"),
    CANCEL_REBOOT("Cancel the reboot of"),
    POWER_ON("Power on"),
    /** It takes no more jobs, and goes off once idle. */
    POWER_OFF("Power off");

    /** What {@link Driver#whyNot} is asked, to learn whether the scheduler holds a node's reason. */
    public static final String REASON = "node reason";

    private final String phrase;

    NodeVerb(String phrase) {
        this.phrase = phrase;
    }

    /** What {@link Driver#whyNot} is asked about, such as {@code node power-on}. */
    public String kind() {
        return "node " + Words.id(name());
    }

    /** Reads well before "3 nodes". */
    public String phrase() {
        return phrase;
    }

    /** Whether a node is as this would leave it, its reason aside. */
    public boolean holdsFor(Node node) {
        return switch (this) {
            case DRAIN -> node.is(NodeDetails.Mark.DRAIN);
            case RESUME -> UNDRAIN.holdsFor(node) && REVIVE.holdsFor(node);
            case UNDRAIN -> !DRAIN.holdsFor(node);
            case DOWN -> node.is(NodeDetails.Mark.MARKED_DOWN);
            case REVIVE -> !DOWN.holdsFor(node);
            case REBOOT -> node.is(NodeDetails.Mark.REBOOT);
            case CANCEL_REBOOT -> !REBOOT.holdsFor(node);
            case POWER_OFF -> node.is(NodeDetails.Mark.POWERED_OFF);
            case POWER_ON -> !POWER_OFF.holdsFor(node);
        };
    }
}
