package org.batchdeck.diagnostics.internal.rule.job;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** A rule that picks jobs. Each user's make one finding, so that a broken array is one alert. */
abstract class JobRule extends DescribedRule {
    private static final int LINKED = 200;

    /**
     * What is said of the jobs.
     *
     * @param what follows "Job 7 of ana:"
     * @param remedy null for none
     */
    record Trouble(
            Severity severity,
            String what,
            String advice,
            @Nullable JobVerb remedy) {}

    JobRule(String id, String title, Set<Part<?>> parts, Property... thresholds) {
        super(id, title, Category.JOB, parts, thresholds);
    }

    JobRule(String id, String title, Property... thresholds) {
        this(id, title, Set.of(Part.JOBS), thresholds);
    }

    /** @param evidence is asked of one job of each user, and follows its id */
    static Optional<List<Finding>> find(
            Look look, Trouble trouble, Predicate<Job> troubled, Function<Job, String> evidence) {
        Map<String, List<Job>> byUser = new TreeMap<>();
        for (Job job : look.snapshot().get(Part.JOBS)) {
            if (troubled.test(job)) {
                byUser.computeIfAbsent(ownerOf(job), key -> new ArrayList<>()).add(job);
            }
        }
        List<Finding> findings = new ArrayList<>();
        byUser.forEach((user, jobs) -> {
            List<String> ids = jobs.stream().map(Job::id).toList();
            JobVerb verb = trouble.remedy;
            List<String> mendable = verb == null
                    ? List.of()
                    : jobs.stream().filter(verb::wouldChange).map(Job::id).toList();
            findings.add(new Finding(
                    trouble.severity,
                    user,
                    (ids.size() == 1 ? "Job " + ids.getFirst() : Words.count(ids.size(), "job")) + " of " + user + ": "
                            + trouble.what + ".",
                    "Job " + ids.getFirst() + " " + evidence.apply(jobs.getFirst()) + "."
                            + (ids.size() == 1 ? "" : " Also: " + Words.some(ids.subList(1, ids.size())) + "."),
                    trouble.advice,
                    new Link(
                            "jobs",
                            ids.size() <= LINKED
                                    ? Filter.term("id", ids)
                                    : Filter.term("user", user) + " "
                                            + Filter.term(
                                                    "state",
                                                    jobs.getFirst().state().word())),
                    verb == null || mendable.isEmpty() ? null : new JobAction(verb, mendable, ""),
                    ids));
        });
        return Optional.of(findings);
    }

    static String ownerOf(Job job) {
        return Objects.requireNonNullElse(job.credentials().user(), "an unknown user");
    }

    static String reasonOf(Job job) {
        return "has the reason "
                + Words.quote(Objects.requireNonNullElse(job.standing().reason(), job.nativeState()));
    }

    static long sinceSubmitted(Job job, Look look) {
        return job.times().submit() instanceof Instant submitted ? look.secondsSince(submitted) : 0;
    }
}
