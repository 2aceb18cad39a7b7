package org.batchdeck.diagnostics.internal.rule.node;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** A rule that judges each node by itself. Those that are out on purpose, or have yet to arrive, are not asked about. */
abstract class NodeRule extends DescribedRule {
    private static final Set<Mark> PLANNED = EnumSet.of(Mark.MAINTENANCE, Mark.POWERED_OFF, Mark.FUTURE);

    NodeRule(String id, String title, Property... thresholds) {
        super(id, title, Category.HOST, Set.of(Part.NODES), thresholds);
    }

    /** Made once for each check. It gives null for a node that is well. */
    abstract Judge judge(Look look);

    interface Judge {
        @Nullable
        Finding of(Node node);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Judge judge = judge(look);
        List<Finding> findings = new ArrayList<>();
        for (Node node : look.snapshot().get(Part.NODES)) {
            if (Collections.disjoint(PLANNED, node.details().marks()) && judge.of(node) instanceof Finding finding) {
                findings.add(finding);
            }
        }
        return Optional.of(findings);
    }

    /** @param what follows the node's name */
    static Finding finding(
            Node node, Severity severity, String what, String evidence, String advice, @Nullable Action remedy) {
        return new Finding(
                severity,
                node.name(),
                "Node " + node.name() + " " + what + ".",
                evidence,
                advice,
                new Link("nodes", Filter.term("name", node.name())),
                remedy);
    }

    final @Nullable Action draining(Node node) {
        return node.is(Mark.DRAIN) ? null : new NodeAction(NodeVerb.DRAIN, List.of(node.name()), title());
    }

    static Action resuming(Node node) {
        return new NodeAction(NodeVerb.RESUME, List.of(node.name()), "");
    }

    static String standing(Node node) {
        return "Its state is "
                + Words.quote(
                        node.nativeState().isEmpty()
                                ? node.state().word()
                                : node.nativeState().replace("+", " + "))
                + (node.reason() == null ? "" : ", for the reason " + Words.quote(node.reason())) + ".";
    }

    /** A reboot is no failure until it has taken a quarter of an hour. */
    static boolean isRebooting(Node node, Look look) {
        return node.is(Mark.REBOOT)
                && look.lasted(node.name()) < Duration.ofMinutes(15).toSeconds();
    }

    static String figure(double number) {
        return Unit.NUMBER.format(number, ZoneOffset.UTC);
    }
}
