package org.batchdeck.connector.usage;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Effects;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.change.Witness;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Sets how often some jobs are sampled.
 *
 * @param change by job, the seconds; 0 for the usual interval
 */
public record IntervalAction(Document<Intervals> document, Change change) implements KeptAction {
    /** What is typed for the usual interval. */
    public static final String DEFAULT = "default";

    private static final String KIND = "job sample-every";

    /** Both have seconds by job. */
    public record Change(Map<String, Long> seen, Map<String, Long> wanted) {}

    /** Lets it be undone from the audit log, and keeps the interval that a job was submitted with. */
    @Component
    public static final class Keeper implements KeptAction.Reviver, Witness {
        private final Documents documents;

        @Activate
        public Keeper(@Reference Documents documents) {
            this.documents = documents;
        }

        @Override
        public String kind() {
            return KIND;
        }

        @Override
        public KeptAction revive(Cluster cluster, String saved) {
            return new IntervalAction(Intervals.of(documents, cluster), JsonFile.fromText(saved, Change.class));
        }

        @Override
        public List<String> warnings(Cluster cluster, Action action, Effects effects) {
            return List.of();
        }

        @Override
        public void saw(Cluster cluster, List<Deed> deeds, Snapshot before, Snapshot after) {
            Map<String, Long> wanted = new HashMap<>();
            for (Deed deed : deeds) {
                if (deed.action() instanceof SubmitAction job) {
                    job.settings()
                            .number(JobSetting.SAMPLE_EVERY)
                            .ifPresent(seconds -> job.items().forEach(id -> wanted.put(id, seconds)));
                }
            }
            if (!wanted.isEmpty()) {
                Intervals.of(documents, cluster).change(all -> all.with(wanted, Instant.now()));
            }
        }
    }

    /** @throws Fault as bad input, unless it is an interval or {@link #DEFAULT}, which gives 0 */
    public static long seconds(String typed) {
        String seconds = typed.strip().equalsIgnoreCase(DEFAULT)
                ? ""
                : JobSetting.SAMPLE_EVERY.normal(typed, ZonedDateTime.now(ZoneOffset.UTC));
        return seconds.isEmpty() ? 0 : Long.parseLong(seconds);
    }

    /** It may wait for the scheduler. */
    public static IntervalAction of(Documents documents, Cluster cluster, List<String> ids, long seconds) {
        Document<Intervals> document = Intervals.of(documents, cluster);
        Intervals now = document.read();
        Map<String, Long> wanted = new LinkedHashMap<>();
        ids.forEach(id -> wanted.put(id, seconds));
        Map<String, Long> seen = new HashMap<>();
        cluster.snapshot(Set.of(Part.JOBS)).get(Part.JOBS).stream()
                .filter(job -> wanted.containsKey(job.id()))
                .forEach(job -> seen.put(job.id(), now.own(job)));
        return new IntervalAction(document, new Change(seen, wanted));
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.JOBS);
    }

    @Override
    public List<String> items() {
        return List.copyOf(change.wanted().keySet());
    }

    @Override
    public Optional<String> saved() {
        return Optional.of(JsonFile.textOf(change));
    }

    @Override
    public Set<Permission> permissions(String user, Snapshot before) {
        return likeAComment().permissions(user, before);
    }

    @Override
    public String describe() {
        Set<Long> seconds = Set.copyOf(change.wanted().values());
        long one = seconds.size() == 1 ? seconds.iterator().next() : -1;
        return "Sample " + Words.named("job", items())
                + (one < 0 ? " as before" : one == 0 ? " at the usual interval" : " every " + Durations.exactly(one));
    }

    @Override
    public IntervalAction only(List<String> some) {
        Map<String, Long> wanted = new LinkedHashMap<>(change.wanted());
        wanted.keySet().retainAll(new HashSet<>(some));
        return new IntervalAction(document, new Change(change.seen(), wanted));
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        Intervals now = document.read();
        Map<String, Job> jobs = likeAComment().jobsIn(before);
        Map<String, Result> results = new LinkedHashMap<>();
        change.wanted().forEach((id, seconds) -> {
            Job job = jobs.get(id);
            if (job == null || job.state().ended()) {
                results.put(
                        id,
                        new Result(
                                Result.Verdict.FAILED,
                                job == null
                                        ? "There is no such job."
                                        : "It is " + job.state().word() + "."));
            } else if (now.own(job) == seconds) {
                results.put(id, new Result(Result.Verdict.UNCHANGED, "It is so already."));
            } else if (now.own(job) != change.seen().getOrDefault(id, 0L)) {
                results.put(id, new Result(Result.Verdict.FAILED, "Its interval has been changed meanwhile."));
            }
        });
        return results;
    }

    @Override
    public void keep() {
        document.change(all -> all.with(change.wanted(), Instant.now()));
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        Map<String, Long> earlier = new LinkedHashMap<>();
        items().forEach(id -> earlier.put(id, change.seen().getOrDefault(id, 0L)));
        return List.of(new IntervalAction(document, new Change(change.wanted(), earlier)));
    }

    /** Whoever may set a job's comment may set this. */
    private JobAction likeAComment() {
        return new JobAction(JobVerb.SET_COMMENT, items(), "");
    }
}
