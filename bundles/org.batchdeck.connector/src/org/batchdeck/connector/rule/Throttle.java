package org.batchdeck.connector.rule;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.limit.JobIndex;
import org.batchdeck.connector.limit.LimitUse;
import org.batchdeck.connector.limit.Lineage;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Part;

/**
 * A limit that holds back jobs to which the scheduler gives no reason.
 *
 * @param covers whose jobs count against it
 */
public record Throttle(LimitUse use, List<Credential.Ref> covers, List<String> jobs) {
    /** The limits are read only while such jobs wait. */
    public static List<Throttle> in(Look look) {
        List<Job> jobs = look.snapshot().get(Part.JOBS);
        if (look.cluster().machine().isEmpty() || jobs.stream().noneMatch(Throttle::waitsUnexplained)) {
            return List.of();
        }
        JobIndex index = new JobIndex(jobs, new Lineage(List.of()));
        return look.recent(Part.LIMITS, Duration.ofSeconds(30)).stream()
                .filter(limit -> limit.measure() != Limit.Measure.SUBMITTED_JOBS)
                .flatMap(limit -> LimitUse.of(limit, index).stream())
                .filter(use -> use.state() == LimitUse.State.REACHED)
                .map(use -> of(use, index))
                .filter(throttle -> !throttle.jobs.isEmpty())
                .toList();
    }

    private static Throttle of(LimitUse use, JobIndex index) {
        List<Credential.Ref> covers = Stream.concat(use.limit().covers().stream(), Stream.ofNullable(use.subject()))
                .toList();
        return new Throttle(
                use,
                covers,
                index.covered(covers).stream()
                        .filter(Throttle::waitsUnexplained)
                        .map(Job::id)
                        .toList());
    }

    private static boolean waitsUnexplained(Job job) {
        return job.standing().eligibility() == Eligibility.ELIGIBLE
                && job.standing().reason() == null;
    }
}
