package org.batchdeck.connector.gridengine.internal.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.diagnosis.Cause.Kind;
import org.batchdeck.connector.gridengine.internal.notation.Hold;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Job;

/** Translates a job's holds, and the scheduler's messages about it, which {@code schedd_job_info} turns on. */
public final class Causes {
    private static final Pattern QUOTA = Pattern.compile("exceeds limit .*in rule \"?([^/\"]+)");
    private static final int MOST_QUOTED = 4;

    /** Most messages are about one host or queue, so the first that any message matches holds. */
    private static final List<Map.Entry<String, Kind>> MESSAGES = List.of(
            Map.entry("advance reservation \\d+ is in error", Kind.RESERVATION),
            Map.entry("no access to PE", Kind.ACCESS),
            Map.entry("total slots of PE|ckpt object not found", Kind.UNSATISFIABLE),
            Map.entry("cannot run globally", Kind.LICENSE),
            Map.entry("because it is full|offers only [ghq]c:", Kind.RESOURCES),
            Map.entry(
                    "dropped because it is (disabled|suspended|temporarily|overloaded)|suspend alarm",
                    Kind.NODES_UNAVAILABLE),
            Map.entry("only offers \\d+ slots|not available for parallel job", Kind.RESOURCES),
            Map.entry("has no permission|correct project|excluded project", Kind.ACCESS),
            Map.entry("is too long|offers only qf:[hs]_", Kind.SIZE),
            Map.entry("offers only|unknown resource|'forced' resource|not in PE list", Kind.UNSATISFIABLE));

    private Causes() {}

    public static List<Cause> of(Job job, Map<String, String> facts) {
        String reason = Objects.toString(job.standing().reason(), "");
        List<Cause> causes = new ArrayList<>();
        Hold.in(reason).stream()
                .map(hold -> hold == Hold.USER ? Kind.USER_HOLD : Kind.OPERATOR_HOLD)
                .distinct()
                .map(Cause::of)
                .forEach(causes::add);
        if (job.nativeState().contains("E")) {
            causes.add(Cause.of(
                    Kind.ERROR,
                    quoted(facts.getOrDefault("error reason", "")
                            .lines()
                            .map(line -> line.replaceFirst("^.*?\\]: (error: )?", ""))
                            .toList())));
        }
        switch (reason) {
            case "hold" -> causes.add(Cause.of(Kind.OPERATOR_HOLD));
            case "dependency" -> causes.add(Cause.of(Kind.DEPENDENCY));
            case "begin time" -> causes.add(Cause.of(Kind.BEGIN_TIME));
            case "task limit" -> causes.add(Cause.of(Kind.ARRAY_LIMIT));
            default -> {}
        }
        return causes.isEmpty()
                ? List.of(ofMessages(
                        job, facts.getOrDefault("scheduling info", "").lines().toList()))
                : causes;
    }

    private static Cause ofMessages(Job job, List<String> all) {
        // Those about whole queue instances are given for every job, whichever queue it asks for.
        List<String> messages = all.stream()
                .filter(line -> !line.startsWith("queue instance")
                        || job.queues().isEmpty()
                        || job.queues().stream()
                                .anyMatch(queue -> queue.contains("*") || line.contains('"' + queue + '@')))
                .toList();
        Set<String> sets = messages.stream()
                .map(QUOTA::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
        if (!sets.isEmpty()) {
            return new Cause(
                    Kind.LIMIT,
                    quoted(matching(messages, "exceeds limit")),
                    limit -> sets.contains(limit.holder().name())
                            || sets.contains("batchdeck_"
                                    + (limit.holder().kind().equals(Credential.USER) ? "user." : "project.")
                                    + limit.holder().name()));
        }
        if (!matching(messages, "because of user limitations").isEmpty()) {
            return Cause.limit(limit -> limit.setting().equals("maxujobs"));
        }
        for (Map.Entry<String, Kind> known : MESSAGES) {
            List<String> found = matching(messages, known.getKey());
            if (!found.isEmpty()) {
                return Cause.of(
                        known.getValue(),
                        quoted(Stream.concat(found.stream(), messages.stream()).toList()));
            }
        }
        return Cause.of(
                Kind.UNSAID,
                matching(messages, "turned off").isEmpty()
                        ? quoted(messages)
                        : "Grid Engine keeps its reasons only while schedd_job_info is true in the scheduler's configuration.");
    }

    private static List<String> matching(List<String> messages, String pattern) {
        return messages.stream().filter(Pattern.compile(pattern).asPredicate()).toList();
    }

    private static String quoted(List<String> messages) {
        List<String> distinct = messages.stream().distinct().toList();
        return distinct.isEmpty()
                ? ""
                : "Grid Engine says: " + distinct.stream().limit(MOST_QUOTED).collect(Collectors.joining("; "))
                        + (distinct.size() > MOST_QUOTED ? "; and " + (distinct.size() - MOST_QUOTED) + " more." : ".");
    }
}
