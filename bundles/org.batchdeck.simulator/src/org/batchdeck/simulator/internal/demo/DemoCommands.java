package org.batchdeck.simulator.internal.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.simulator.internal.life.Order;

/** The demo's make-believe commands, such as {@code demo set-queue --to=gpu 812_3 813}. No program runs them. */
final class DemoCommands {
    private DemoCommands() {}

    static Plan plan(JobAction action) {
        List<String> head =
                new ArrayList<>(List.of(Clusters.DEMO, Words.id(action.verb().name())));
        if ((!action.argument().isEmpty() && action.verb() != JobVerb.RELEASE)
                || action.verb() == JobVerb.SET_COMMENT) {
            head.add(option(action.verb()) + action.argument());
        }
        return new Plan(
                Plan.inBulk(
                        action.items(),
                        ids -> Call.of(
                                Stream.concat(head.stream(), ids.stream()).toArray(String[]::new))),
                List.of());
    }

    /** @throws Fault when it is not one of these commands */
    static Order read(Call call, long time) {
        List<String> words = call.arguments();
        if (words.size() < 3 || !call.program().equals(Clusters.DEMO)) {
            throw Fault.badInput("The demo's commands have the form: demo hold 812_3 813.");
        }
        JobVerb verb = Words.choose("demo command", words.get(1), JobVerb.class);
        String option = option(verb);
        boolean given = words.get(2).startsWith(option);
        return new Order(
                time,
                verb,
                given ? words.get(2).substring(option.length()) : "",
                words.subList(given ? 3 : 2, words.size()));
    }

    private static String option(JobVerb verb) {
        return switch (verb) {
            case HOLD -> "--as=";
            case SIGNAL -> "--with=";
            case SET_LIMIT -> "--seconds=";
            default -> "--to=";
        };
    }
}
