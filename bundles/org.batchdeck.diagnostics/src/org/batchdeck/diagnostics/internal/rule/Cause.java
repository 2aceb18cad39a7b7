package org.batchdeck.diagnostics.internal.rule;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;

/** What the reason that a scheduler gives for a wait means to the rules. */
public enum Cause {
    BROKEN_DEPENDENCY("DependencyNeverSatisfied"),
    NO_SUCH_NODE("BadConstraints|PartitionConfig"),
    /** The job alone asks for more than a limit allows, so waiting does not help. */
    TOO_LARGE("(QOS|Assoc)(Max\\w*Per(Job|Node)|Min)\\w*|Partition(Time|Node)Limit|MaxMemPerLimit"),
    /** Other jobs use a limit up. */
    LIMIT("(QOS|Assoc|Association)\\w*(Grp|Max|Limit)\\w*|Max\\w+PerAccount"),
    LICENSE("Licenses"),
    OTHER("(?s).*");

    private final Pattern words;

    Cause(String words) {
        this.words = Pattern.compile(words);
    }

    /** For one pass over the jobs, which share a few reasons. */
    public static Function<Job, Cause> reader() {
        Map<String, Cause> known = new HashMap<>();
        return job -> job.state() != JobState.PENDING || job.standing().reason() == null
                ? OTHER
                : known.computeIfAbsent(
                        job.standing().reason(),
                        reason -> Stream.of(values())
                                .filter(cause -> cause.words.matcher(reason).matches())
                                .findFirst()
                                .orElse(OTHER));
    }
}
