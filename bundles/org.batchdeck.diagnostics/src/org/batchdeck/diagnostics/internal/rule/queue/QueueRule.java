package org.batchdeck.diagnostics.internal.rule.queue;

import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** A rule that judges each queue by itself. */
abstract class QueueRule extends DescribedRule {
    QueueRule(String id, String title, Set<Part<?>> parts, Property... thresholds) {
        super(id, title, Category.QUEUE, parts, thresholds);
    }

    /** Made once for each check. It gives null for a queue that is well. */
    abstract Judge judge(Look look);

    interface Judge {
        @Nullable
        Finding of(Queue queue);
    }

    @Override
    public final Optional<List<Finding>> check(Look look) {
        Judge judge = judge(look);
        return Optional.of(look.snapshot().get(Part.QUEUES).stream()
                .flatMap(queue -> Stream.ofNullable(judge.of(queue)))
                .toList());
    }

    /** @param what follows the queue's name */
    static Finding finding(
            Queue queue, Severity severity, String what, String evidence, String advice, @Nullable Action remedy) {
        return new Finding(
                severity,
                queue.name(),
                "Queue " + queue.name() + " " + what + ".",
                evidence,
                advice,
                new Link("queues", Filter.term("name", queue.name())),
                remedy);
    }

    /** Such as "4 of its 8 slots". */
    static String share(long some, long all, String noun) {
        return Unit.COUNT.format(some, ZoneOffset.UTC) + " of its " + Words.count(all, noun);
    }

    /** The cores of the nodes that pass a test, by queue. */
    static Map<String, Long> cores(Look look, Predicate<Node> counts) {
        Map<String, Long> cores = new HashMap<>();
        for (Node node : look.snapshot().get(Part.NODES)) {
            if (counts.test(node) && node.installed().cores() instanceof Integer installed) {
                node.queues().forEach(queue -> cores.merge(queue, (long) installed, Long::sum));
            }
        }
        return cores;
    }
}
