package org.batchdeck.diagnostics.internal.rule.queue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** A reservation that has begun, is not for maintenance, and runs no job. */
@Component(service = Rule.class)
public final class ReservationUnused extends DescribedRule {
    private static final Property AFTER = lasting("1h", "For how long it may stand empty.");

    public ReservationUnused() {
        super(
                "reservation-unused",
                "Reservation unused",
                Category.ALLOCATION,
                Set.of(Part.RESERVATIONS, Part.JOBS),
                AFTER);
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        Set<String> used = new HashSet<>();
        for (Job job : look.snapshot().get(Part.JOBS)) {
            if (job.state() == JobState.RUNNING && job.details().asked().reservation() instanceof String id) {
                used.add(id);
            }
        }
        List<Finding> findings = new ArrayList<>();
        for (Reservation one : look.snapshot().get(Part.RESERVATIONS)) {
            if (one.state() == ReservationState.ACTIVE
                    && !used.contains(one.id())
                    && !one.settings().is(ReservationSetting.MAINTENANCE)) {
                long empty = Objects.equals(one.usedCoreSeconds(), 0L)
                        ? look.secondsSince(one.start())
                        : look.lasted(one.id());
                if (empty >= look.number(AFTER)) {
                    findings.add(new Finding(
                            Severity.WARNING,
                            one.id(),
                            "Reservation " + one.name() + " is unused.",
                            "No job has run in it for " + Durations.format(empty)
                                    + (one.resources().cores() instanceof Integer cores
                                            ? ", while it holds " + Words.count(cores, "core")
                                            : "")
                                    + ".",
                            "Ask its owner whether it can be shrunk or deleted, and whether their jobs name it.",
                            new Link("reservations", Filter.term("id", one.id())),
                            null));
                }
            }
        }
        return Optional.of(findings);
    }
}
