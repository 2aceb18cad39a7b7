package org.batchdeck.diagnostics.internal.explain;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.explain.Line.Topic;
import org.jspecify.annotations.Nullable;

/** Why an attempt ended, from its accounting record. */
record Ending(Attempt attempt, ZoneId zone) {
    /** A status, and perhaps a signal after a colon. */
    private static final Pattern EXIT = Pattern.compile("(\\d{1,9})(?::(\\d{1,3}))?");

    private static final int SHELL_SIGNALS = 128;
    private static final int LAST_SIGNAL = 64;
    private static final double NEARLY = 0.95;

    /** By their numbers on Linux. */
    private static final Map<Integer, String> SIGNALS = Map.of(
            2,
            "SIGINT: it was interrupted",
            4,
            "SIGILL: the program was built for another processor",
            6,
            "SIGABRT: the program aborted itself",
            7,
            "SIGBUS: often a full disk or too little shared memory",
            8,
            "SIGFPE: an arithmetic error",
            9,
            "SIGKILL: often for its memory or time, or by a person",
            11,
            "SIGSEGV: the program used memory that was not its own",
            15,
            "SIGTERM: it was asked to stop",
            24,
            "SIGXCPU: it reached its limit of CPU time",
            25,
            "SIGXFSZ: a file grew past its limit");

    /** @param all the job's attempts, this one included */
    List<Line> lines(List<Attempt> all) {
        JobTimes times = attempt.times();
        String course = times.start() == null
                ? "It never started"
                : "It ran" + (times.runSeconds() instanceof Long run ? " for " + Durations.format(run) : "")
                        + (attempt.hosts() == null ? "" : " on " + attempt.hosts());
        List<Line> lines = new ArrayList<>(List.of(
                Line.of(Topic.WHY, why()),
                Line.of(
                        Topic.WHY,
                        course + (times.end() == null ? "" : ", and ended at " + Unit.TIME.format(times.end(), zone))
                                + ".")));
        if (attempt.state() == JobState.OUT_OF_MEMORY
                || (attempt.state() != JobState.COMPLETED && isNearlyOutOfMemory())) {
            lines.add(Line.of(
                    Topic.LIMIT,
                    "It was given " + memory(attempt.allocated().memoryBytes()) + ", and its highest measured use was "
                            + memory(attempt.outcome().peakMemoryBytes()) + "."));
        }
        if (all.size() > 1) {
            lines.add(Line.of(
                            Topic.WHY,
                            "It has " + Words.count(all.size(), "attempt") + ": "
                                    + Words.some(all.stream()
                                            .map(one -> one.state().word())
                                            .toList()) + ".")
                    .leadingTo("finished-jobs", Filter.term("id", attempt.id())));
        }
        if (attempt.state() == JobState.NODE_FAIL && attempt.hosts() instanceof String hosts) {
            lines.add(Line.of(Topic.NODES, "The node that failed is among " + hosts + ".")
                    .leadingTo("nodes", Filter.term("name", hosts)));
        }
        Optional.ofNullable(remedy()).ifPresent(text -> lines.add(Line.of(Topic.REMEDY, text)));
        lines.sort(Comparator.comparing(Line::topic));
        return lines;
    }

    private String why() {
        return switch (attempt.state()) {
            case COMPLETED -> "It completed, and did not fail.";
            case TIMEOUT ->
                "It was stopped at its time limit"
                        + (attempt.times().limitSeconds() instanceof Long limit ? " of " + Durations.format(limit) : "")
                        + ".";
            case OUT_OF_MEMORY -> "It was killed for using more memory than it had asked for.";
            case NODE_FAIL -> "A node failed under it.";
            case PREEMPTED -> "It was preempted by a job that goes first.";
            case CANCELLED -> "It was cancelled.";
            case REQUEUED -> "This attempt ended because it went back to the queue, or changed its size.";
            default -> "It failed. " + exit();
        };
    }

    private String exit() {
        Matcher exit = EXIT.matcher(Objects.toString(attempt.outcome().exitCode(), ""));
        if (!exit.matches()) {
            return "Its exit status was not recorded.";
        }
        int status = Integer.parseInt(exit.group(1));
        int signal = exit.group(2) == null ? 0 : Integer.parseInt(exit.group(2));
        if (signal > 0) {
            return "It was ended by " + signal(signal) + ".";
        }
        return switch (status) {
            case 0 -> "Its script gave no error, so the scheduler could not start it or clean up after it.";
            case 126 -> "Its exit status 126 means that a command was found but could not be run.";
            case 127 -> "Its exit status 127 means that a command was not found.";
            default ->
                status > SHELL_SIGNALS && status <= SHELL_SIGNALS + LAST_SIGNAL
                        ? "Its exit status " + status + " usually means " + signal(status - SHELL_SIGNALS) + "."
                        : "Its program ended with exit status " + status + ".";
        };
    }

    private @Nullable String remedy() {
        return switch (attempt.state()) {
            case TIMEOUT -> "Submit it with a longer time limit, or have it save its progress.";
            case OUT_OF_MEMORY -> "Submit it with more memory.";
            case NODE_FAIL -> "Submit it again; the fault was not the job's.";
            case PREEMPTED -> "Submit it again, in a queue or QoS that is not preempted.";
            case FAILED ->
                "Read the end of its error output"
                        + (isNearlyOutOfMemory() ? ", and try more memory." : ", mend the cause, and submit it again.");
            default -> null;
        };
    }

    private boolean isNearlyOutOfMemory() {
        return Totals.ratio(
                                attempt.outcome().peakMemoryBytes(),
                                attempt.allocated().memoryBytes())
                        instanceof Double share
                && share >= NEARLY;
    }

    private static String memory(@Nullable Long bytes) {
        return bytes == null ? "an unknown amount of memory" : Sizes.format(bytes);
    }

    private static String signal(int number) {
        return "signal " + number + (SIGNALS.get(number) instanceof String meaning ? " (" + meaning + ")" : "");
    }
}
