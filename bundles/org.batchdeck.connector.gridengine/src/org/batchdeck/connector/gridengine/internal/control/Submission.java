package org.batchdeck.connector.gridengine.internal.control;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.model.Forecast;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;

/** A job as a call of qsub. */
public final class Submission {
    private static final Pattern ID = Pattern.compile("(?m)^(\\d+)(?:\\.\\d+-\\d+:\\d+)?$");

    private final SubmitAction action;
    private final Settings<JobSetting> settings;
    private final Options options;

    private final Function<String, List<String>> reservations;

    /**
     * @param reservations gives the numbers of those with a name
     * @throws Fault naming a setting that cannot reach Grid Engine unchanged
     */
    public Submission(SubmitAction action, Config config, Function<String, List<String>> reservations) {
        this.reservations = reservations;
        this.action = action;
        settings = action.settings();
        options = new Options(config);
        // As a binary, its arguments would go through a shell.
        options.add("-b", "n", "-hard");
        settings.values().forEach(this::add);
        options.features(
                JobSetting.FEATURES,
                settings.list(JobSetting.FEATURES).stream()
                        .filter(feature ->
                                !settings.list(JobSetting.ARCHITECTURE).contains(feature))
                        .toList());
        JobShape.addTo(options, settings, config);
    }

    /** The options for a job's size alone. */
    public static List<String> optionsFor(Settings<JobSetting> size, Config config) {
        Options options = new Options(config);
        size.text(JobSetting.DURATION).ifPresent(seconds -> options.request("h_rt", seconds));
        JobShape.addTo(options, size, config);
        return options.words();
    }

    /** Why Grid Engine has no such setting; empty when it has. */
    public static Optional<String> whyNot(JobSetting setting) {
        return Optional.ofNullable(
                switch (setting) {
                    case TEMPLATE -> "Grid Engine has no job templates.";
                    case OS -> "Grid Engine names the operating system within the architecture, as in lx-amd64.";
                    case AFTER_SUCCESS -> "Grid Engine waits for a job to end, whether or not it succeeds.";
                    case USER -> "Grid Engine runs a job only as the user who submits it.";
                    case GROUP -> "Grid Engine runs a job in the primary group of the user who submits it.";
                    case QOS -> "Grid Engine has no QoS.";
                    case PREEMPTIBLE, PREEMPTOR -> "In Grid Engine queues preempt each other; a job cannot ask for it.";
                    default -> null;
                });
    }

    public Plan plan() {
        return new Plan(
                List.of(new Plan.Step(call("-terse"), action.items(), ID)),
                settings.has(JobSetting.START)
                        ? List.of(
                                "qsub runs with TZ=UTC0 to be given the start, and a job that takes over its environment with -V inherits that.")
                        : List.of());
    }

    /** Grid Engine tries the job on an empty cluster, and then on the cluster as it is. It predicts no times. */
    public Forecast forecast(Transport transport) {
        // The hold is for a site whose submission verifier drops -w.
        Output empty = transport.ask(call("-h", "-w", "v"));
        if (empty.status() != 0) {
            return new Forecast(false, null, null, reasons(empty));
        }
        if (Stream.of(JobSetting.RESERVATION, JobSetting.START, JobSetting.AFTER)
                        .anyMatch(settings::has)
                || settings.is(JobSetting.HOLD)) {
            return new Forecast(true, null, null, "It fits the cluster. Grid Engine estimates no start.");
        }
        boolean room = transport.ask(call("-h", "-w", "p")).status() == 0;
        return new Forecast(
                true,
                null,
                null,
                (room ? "There is room for it now." : "It fits the cluster, but there is no room for it now.")
                        + " Grid Engine estimates no start.");
    }

    private static String reasons(Output said) {
        List<String> lines = (said.errors() + "\n" + said.out())
                .lines()
                .map(line -> line.replaceFirst("^Unable to run job: ", "")
                        .replaceFirst("^Job \\d+", "It")
                        .strip())
                .filter(line -> !line.isEmpty() && !line.equals("Exiting."))
                .distinct()
                .limit(4)
                .toList();
        return "Grid Engine refuses it: " + String.join("; ", lines) + ".";
    }

    private Call call(String... mode) {
        List<String> words = Stream.of(
                        List.of("qsub"), List.of(mode), options.words(), List.of(action.script()), action.arguments())
                .flatMap(List::stream)
                .toList();
        // With -V in its script, a job inherits whatever is set for qsub.
        return new Call(
                words, settings.has(JobSetting.START) ? Commands.UTC : Map.of(), List.of(), Duration.ofMinutes(2));
    }

    private void add(JobSetting setting, String value) {
        switch (setting) {
            case SCRIPT -> script(value);
            case ARGUMENTS -> {
                if (action.arguments().stream().anyMatch(word -> !word.matches("[^\\\\\\p{Cc}]*"))) {
                    throw setting.refusal(
                            "Grid Engine would not pass on a backslash, line break or other control character unchanged.");
                }
            }
            case NAME -> options.name(setting, value);
            case QUEUE -> options.add("-q", value);
            case DURATION -> options.request("h_rt", value);
            case ARCHITECTURE -> options.request("arch", value);
            case HOSTS -> options.request("hostname", String.join("|", HostList.expand(value)));
            case START -> options.time(setting, "-a", Instant.parse(value));
            case RESERVATION -> options.add("-ar", reservation(value));
            case AFTER -> options.add("-hold_jid", numbers(setting, value, "the numbers of whole jobs"));
            case ARRAY -> {
                if (value.matches("0+-.*")) {
                    throw setting.refusal("Grid Engine numbers tasks from 1.");
                }
                options.add("-t", value);
            }
            case ARRAY_RUNNING -> options.add("-tc", value);
            case FOLDER -> {
                if (!value.startsWith("/")) {
                    throw setting.refusal("Grid Engine needs its full path, from /.");
                }
                options.add("-wd", value);
            }
            case INPUT -> options.add("-i", file(setting, value));
            case OUTPUT -> options.add("-o", file(setting, value));
            case ERRORS -> options.add("-j", "n", "-e", file(setting, value));
            case ACCOUNT -> options.add("-P", value);
            case PRIORITY -> {
                Alterations.notAPriority(value).ifPresent(why -> {
                    throw setting.refusal(why);
                });
                options.add("-p", value);
            }
            case HOLD -> options.add(settings.is(setting) ? new String[] {"-h"} : new String[0]);
            case RESTARTABLE -> options.add("-r", settings.is(setting) ? "y" : "n");
            case MAIL ->
                options.add(
                        "-m",
                        value.replace("start", "b")
                                .replace("end", "e")
                                .replace("failure", "a")
                                .replace(",", ""));
            case MAIL_TO -> options.add("-M", value);
            case CORES, NODES, GPUS, MEMORY, SWAP, FEATURES, SAMPLE_EVERY -> {}
            case TEMPLATE, OS, AFTER_SUCCESS, USER, GROUP, QOS, PREEMPTIBLE, PREEMPTOR ->
                throw setting.refusal(whyNot(setting).orElseThrow());
        }
    }

    private void script(String path) {
        if (path.startsWith("~")) {
            throw JobSetting.SCRIPT.refusal("qsub does not expand ~; give the full path.");
        }
        // The qmaster's refusal of such a name is one that qsub cannot read.
        if (!settings.has(JobSetting.NAME)
                && !path.substring(path.lastIndexOf('/') + 1).matches("[!-~]*")) {
            throw JobSetting.NAME.refusal(
                    "One is needed, since Grid Engine takes only ASCII without spaces, which the script's is not.");
        }
    }

    /** Without the leading colon, what stands before a path's first colon would be taken for a host. */
    private static String file(JobSetting setting, String path) {
        if (path.contains(",")) {
            throw setting.refusal("Grid Engine would split this path at its comma.");
        }
        return path.contains(":") ? ":" + path : path;
    }

    private static String numbers(JobSetting setting, String value, String what) {
        if (!value.matches("[1-9]\\d{0,8}(,[1-9]\\d{0,8})*")) {
            throw setting.refusal("Grid Engine takes " + what + ", not " + Words.quote(value) + ".");
        }
        return value;
    }

    /** qsub takes only a number, and a name need not be unique. */
    private String reservation(String given) {
        List<String> numbers = given.matches("[1-9]\\d{0,8}") ? List.of(given) : reservations.apply(given);
        if (numbers.size() != 1) {
            throw JobSetting.RESERVATION.refusal(
                    numbers.isEmpty()
                            ? "There is no reservation " + Words.quote(given) + "."
                            : "Several are called " + Words.quote(given) + "; give one of the numbers "
                                    + Words.some(numbers) + ".");
        }
        return numbers.getFirst();
    }
}
