package org.batchdeck.simulator.internal.demo;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Forecast;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.internal.life.Ledger;
import org.batchdeck.simulator.internal.life.Order;
import org.batchdeck.simulator.internal.life.World;

/** Tries a change on a copy of the demo, to tell beforehand what would come of it. */
final class Rehearsal {
    private static final int DAYS_AHEAD = 7;
    private static final long STEP = 900;

    private final World copy;

    Rehearsal(World world) {
        copy = world.copy();
    }

    /** As if these existed. */
    Rehearsal presuming(Set<Credential.Ref> credentials) {
        credentials.forEach(one -> copy.site().organization().put(one.kind(), one.name(), Map.of()));
        return this;
    }

    /** The plan without the steps that would be refused whole, and with the reason for each item that would be. */
    Plan sift(Plan plan) {
        List<Plan.Step> steps = new ArrayList<>();
        Map<String, String> refused = new LinkedHashMap<>();
        for (Plan.Step step : plan.steps()) {
            Map<String, String> refusals = obey(step).refusals();
            for (String item : step.items()) {
                if (refusals.getOrDefault(item, refusals.get("")) instanceof String why) {
                    refused.put(item, why);
                }
            }
            if (!refused.keySet().containsAll(step.items())) {
                steps.add(step);
            }
        }
        return new Plan(steps, plan.warnings(), refused);
    }

    Forecast forecast(SubmitAction action) {
        Order.Answer answer = obey(DemoCommands.plan(action).steps().getFirst());
        String id = answer.made();
        if (id == null) {
            return new Forecast(
                    false, null, null, String.join(" ", answer.refusals().values()));
        }
        if (action.settings().is(JobSetting.HOLD)) {
            return new Forecast(true, null, null, "It would wait until it is released.");
        }
        SimulatedJob run = copy.jobs().stream()
                .filter(job -> job.answersTo(id))
                .findFirst()
                .orElseThrow()
                .run();
        long horizon = copy.now() + DAYS_AHEAD * 86_400L;
        while (!run.started() && copy.now() < horizon) {
            copy.runUntil(copy.now() + STEP, Ledger.NONE);
        }
        return run.started()
                ? new Forecast(
                        true,
                        Instant.ofEpochSecond(run.start()),
                        copy.site().layout().hostList(Arrays.stream(run.nodes())),
                        "The demo was run ahead with this job submitted now.")
                : new Forecast(true, null, null, "It would not start within " + DAYS_AHEAD + " days.");
    }

    private Order.Answer obey(Plan.Step step) {
        return copy.obey(DemoCommands.read(step.call(), copy.now()), Ledger.NONE);
    }
}
