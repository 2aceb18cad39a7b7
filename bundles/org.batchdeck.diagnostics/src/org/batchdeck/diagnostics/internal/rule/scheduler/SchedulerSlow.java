package org.batchdeck.diagnostics.internal.rule.scheduler;

import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Journal;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.osgi.service.component.annotations.Component;

/** The scheduler's answers since the check before took long. */
@Component(service = Rule.class)
public final class SchedulerSlow extends DescribedRule {
    private static final Property ANSWER =
            threshold("ANSWER", "Answer", ValueForm.DURATION, "10s", "The mean time of a request that is too long.");

    private static final int FEWEST = 3;

    private final Map<Cluster, Journal.Tally> judged = Collections.synchronizedMap(new WeakHashMap<>());

    public SchedulerSlow() {
        super("scheduler-slow", "Scheduler slow", Category.SCHEDULER, Set.of(Part.SCHEDULER), ANSWER);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        if (look.cluster().machine().isEmpty()) {
            return Optional.empty();
        }
        Journal.Tally now = look.cluster().journal().tally(Control.SCHEDULER);
        Journal.Tally before = Objects.requireNonNullElse(judged.put(look.cluster(), now), Journal.Tally.NONE);
        long requests = now.requests() - before.requests();
        // A time-out is the other rule's, and a request or two are no sample.
        if (requests < FEWEST || now.failures() > before.failures()) {
            judged.put(look.cluster(), requests < FEWEST ? before : now);
            look.unsure(Control.SCHEDULER);
            return Optional.of(List.of());
        }
        double mean = (now.seconds() - before.seconds()) / requests;
        return Optional.of(
                mean < look.number(ANSWER)
                        ? List.of()
                        : List.of(new Finding(
                                Severity.WARNING,
                                Control.SCHEDULER,
                                "The scheduler is slow.",
                                "Its last " + requests + " answers took " + Unit.NUMBER.format(mean, ZoneOffset.UTC)
                                        + " s on average.",
                                "Look in the Health view for a user who floods it with calls, and at the load of its host.",
                                null,
                                null)));
    }
}
