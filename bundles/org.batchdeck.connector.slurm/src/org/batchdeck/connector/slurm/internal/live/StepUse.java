package org.batchdeck.connector.slurm.internal.live;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.transport.Output;
import org.jspecify.annotations.Nullable;

/**
 * What a running job's steps have used: sstat knows those that run, and accounting those that have ended.
 *
 * @param facts sstat's totals for each running step
 */
record StepUse(@Nullable Double cpuSeconds, @Nullable Long peakMemoryBytes, Map<String, String> facts) {
    static final StepUse UNKNOWN = new StepUse(null, null, Map.of());

    private static final Pattern RUNNING =
            Pattern.compile("(?m)^[\\d_+]+\\.(\\w+)[+\\d]*\\|(\\d+)\\|([^|]*)\\|(cpu=([^,]+).*)$");
    private static final Pattern RECORDED = Pattern.compile("(?m)^[\\d_+]+\\.(\\w+)[+\\d]*\\|(\\w+)\\|(.+)$");

    static StepUse read(Commands commands, String ownId, boolean accounting, boolean privileged) {
        Map<String, String> facts = new LinkedHashMap<>();
        try {
            List<MatchResult> running = RUNNING.matcher(commands.ask(
                                    privileged,
                                    "sstat",
                                    "--allsteps",
                                    "--noheader",
                                    "--parsable2",
                                    "--noconvert",
                                    "--jobs=" + ownId,
                                    "--format=JobID,NTasks,MaxRSS,TRESUsageInTot")
                            .out())
                    .results()
                    // It only holds logins and the like, and its figures may be nonsense.
                    .filter(step -> !step.group(1).equals("extern"))
                    .toList();
            running.forEach(step -> facts.put("Step " + step.group(1), step.group(4)));
            if (running.isEmpty() || !accounting) {
                return new StepUse(null, null, facts);
            }
            Map<String, String> times = new HashMap<>();
            running.forEach(step -> times.put(step.group(1), step.group(5)));
            Output recorded = commands.ask(
                    privileged,
                    "sacct",
                    "--local",
                    "--noheader",
                    "--parsable2",
                    "--jobs=" + ownId,
                    "--format=JobIDRaw,End,TotalCPU");
            List<MatchResult> steps = RECORDED.matcher(recorded.out()).results().toList();
            for (MatchResult step : steps) {
                if (Facts.time(step.group(2)) != null) {
                    times.put(step.group(1), step.group(3));
                } else if (!step.group(1).equals("extern")) {
                    // One that sstat did not answer for makes the sum unknown.
                    times.putIfAbsent(step.group(1), "");
                }
            }
            if (recorded.status() != 0 || steps.isEmpty()) {
                return new StepUse(null, null, facts);
            }
            // Slurm has each task's peak, and peaks at different moments do not add up.
            boolean single = times.size() == 1 && running.getFirst().group(2).equals("1");
            return new StepUse(
                    sum(times.values()),
                    single ? Amounts.bytes(running.getFirst().group(3), 1) : null,
                    facts);
        } catch (Fault | BadValue e) {
            return new StepUse(null, null, facts);
        }
    }

    private static @Nullable Double sum(Collection<String> times) {
        double sum = 0;
        for (String time : times) {
            Double seconds = Amounts.seconds(time);
            if (seconds == null) {
                return null;
            }
            sum += seconds;
        }
        return sum;
    }
}
