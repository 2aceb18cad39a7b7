package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Control;

/**
 * The controller that answers.
 *
 * @param backup whether it stands in for the primary
 * @param all every controller, in the order in which they take charge
 */
record Controller(String host, boolean backup, List<Control.Controller> all) {
    private static final Duration PROBE = Duration.ofSeconds(5);
    private static final int TRIES = 8;
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Pattern REPORT = Pattern.compile("Slurmctld\\((\\w+)\\) at (\\S+) is (UP|DOWN)");

    /**
     * Other commands go on trying a dead controller for Slurm's whole MessageTimeout; a ping tries once.
     *
     * @throws Fault when none answers
     */
    static Controller ping(Commands commands) {
        CompletableFuture<List<MatchResult>> printed = new CompletableFuture<>();
        Fault failure = null;
        try {
            commands.transport()
                    .read(
                            Commands.call(Commands.BRIEF, List.of("scontrol", "ping")),
                            output -> printed.complete(
                                    new Scanner(output).findAll(REPORT).toList()));
        } catch (Fault e) {
            failure = e;
        }
        // The report of a dead controller comes with an exit status of 1, and may still be in the pipe by then.
        List<MatchResult> reports =
                printed.completeOnTimeout(List.of(), 1, TimeUnit.SECONDS).join();
        for (MatchResult report : reports) {
            if (report.group(3).equals("UP")) {
                return new Controller(
                        report.group(2),
                        !report.group(1).equals("primary"),
                        reports.stream()
                                .map(one -> new Control.Controller(
                                        one.group(2), one.group(3).equals("UP"), one.equals(report)))
                                .toList());
            }
        }
        if (reports.isEmpty()) {
            throw failure == null
                    ? Fault.failed("Slurm cannot be reached: scontrol ping names no controller.")
                    : Fault.failed("Slurm cannot be reached", failure);
        }
        throw Fault.failed("The Slurm controller at "
                + reports.stream().map(report -> report.group(2)).collect(Collectors.joining(" or "))
                + " does not answer.");
    }

    /** A backup answers pings before it has taken over, and then lets any other command wait for a minute. */
    boolean standsBy(Commands commands) {
        try {
            if (backup) {
                commands.transport().text(Commands.call(PROBE, List.of("sdiag")));
            }
            return false;
        } catch (Fault e) {
            return true;
        }
    }

    /** While a backup takes over, none answers for a moment, and the change could not be read back. */
    static void awaitAnswer(Commands commands) {
        for (int tries = 0; tries < TRIES; tries++) {
            try {
                if (!ping(commands).standsBy(commands)) {
                    return;
                }
            } catch (Fault e) {
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }
}
