package org.batchdeck.simulator.internal.demo;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.RerunAction;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.simulator.internal.life.Controllers;
import org.batchdeck.simulator.internal.life.Order;

/** The demo's make-believe commands, such as {@code demo set-queue --to=gpu 812_3 813}. No program runs them. */
final class DemoCommands {
    private static final String SUBMITTED = "Submitted job ";

    private DemoCommands() {}

    static Plan plan(JobAction action) {
        boolean argued = (!action.argument().isEmpty() && action.verb() != JobVerb.RELEASE)
                || action.verb() == JobVerb.SET_COMMENT;
        List<String> options = argued ? List.of(option(Order.option(action.verb()), action.argument())) : List.of();
        return new Plan(
                Plan.inBulk(action.items(), ids -> call(Words.id(action.verb().name()), options, ids)), List.of());
    }

    static Plan plan(SubmitAction action) {
        return new Plan(
                List.of(new Plan.Step(
                        call(Order.SUBMIT, options(action.settings()), List.of()),
                        action.items(),
                        Pattern.compile(SUBMITTED + "(\\d+)"))),
                List.of());
    }

    static Plan plan(ReservationAction action) {
        boolean creates = action.verb() == ReservationAction.Verb.CREATE;
        List<String> options =
                options(action.settings().only(setting -> !creates || setting != ReservationSetting.NAME));
        return new Plan(
                action.items().stream()
                        .map(item -> new Plan.Step(
                                call(Order.command(action.verb()), options, List.of(item)), List.of(item)))
                        .toList(),
                action.settings().has(ReservationSetting.TASKS)
                                && !action.settings().has(ReservationSetting.HOSTS)
                        ? List.of("The demo reserves whole nodes, as many as the tasks need.")
                        : List.of());
    }

    static Plan plan(NodeAction action) {
        List<String> options = action.reason().isEmpty() ? List.of() : List.of(option("reason", action.reason()));
        return new Plan(
                Plan.inBulk(action.items(), names -> call(Order.command(action.verb()), options, names)), List.of());
    }

    static Plan plan(SchedulerAction action) {
        List<String> options = action.host().isEmpty() ? List.of() : List.of(option("host", action.host()));
        return new Plan(
                Plan.inBulk(action.items(), names -> call(Order.command(action.verb()), options, names)),
                action.isGrave(Snapshot.EMPTY)
                        ? List.of("In the demo, a controller starts again by itself after "
                                + Controllers.RESTART_SECONDS + " seconds.")
                        : List.of());
    }

    static Plan plan(EditAction action) {
        List<String> options = new ArrayList<>();
        action.schema()
                .settings()
                .forEach(setting -> action.value(setting).ifPresent(value -> options.add(option(setting, value))));
        return new Plan(
                Plan.inBulk(
                        action.items(), names -> call(Order.command(action.verb(), action.schema()), options, names)),
                List.of());
    }

    static Plan plan(CapAction action) {
        List<String> options = List.of(option(Order.CAP_OPTION, Objects.toString(action.coreSeconds(), "")));
        return new Plan(Plan.inBulk(action.items(), names -> call(Order.CAP, options, names)), List.of());
    }

    static Plan plan(RerunAction action) {
        return new Plan(Plan.inBulk(action.items(), ids -> call(Order.RERUN, List.of(), ids)), List.of());
    }

    /** @throws Fault when it does not have the form of these commands */
    static Order read(Call call, long time) {
        List<String> words = call.arguments();
        if (words.size() < 3 || !call.program().equals(Clusters.DEMO)) {
            throw Fault.badInput("The demo's commands have the form: demo hold 812_3 813.");
        }
        Map<String, String> options = new HashMap<>();
        int at = 2;
        for (; at < words.size() && words.get(at).startsWith("--"); at++) {
            String[] option = words.get(at).substring(2).split("=", 2);
            if (option.length < 2 || options.put(option[0], option[1]) != null) {
                throw Fault.badInput("Give " + Words.quote("--" + option[0]) + " once, with = and its value.");
            }
        }
        return new Order(time, words.get(1), options, words.subList(at, words.size()));
    }

    static Output output(Order.Answer answer) {
        return new Output(
                answer.refusals().isEmpty() ? 0 : 1,
                answer.made() == null ? "" : SUBMITTED + answer.made(),
                answer.refusals().entrySet().stream()
                        .map(refusal ->
                                (refusal.getKey().isEmpty() ? "" : refusal.getKey() + ": ") + refusal.getValue())
                        .collect(Collectors.joining("\n")));
    }

    private static <K extends Enum<K> & Setting> List<String> options(Settings<K> settings) {
        List<String> options = new ArrayList<>();
        settings.values().forEach((setting, value) -> options.add(option(setting, value)));
        return options;
    }

    private static String option(Setting setting, String value) {
        ValueForm form = setting.description().form();
        return option(setting.id(), form == ValueForm.TIME ? value : form.typed(value, ZoneOffset.UTC));
    }

    private static String option(String name, String value) {
        return "--" + name + "=" + value;
    }

    private static Call call(String command, List<String> options, List<String> ids) {
        return Call.of(Stream.of(List.of(Clusters.DEMO, command), options, ids)
                .flatMap(List::stream)
                .toArray(String[]::new));
    }
}
