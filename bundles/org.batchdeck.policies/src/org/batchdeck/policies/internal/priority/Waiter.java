package org.batchdeck.policies.internal.priority;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;

/**
 * A waiting job in its place in the queue. One that waits in several queues has a place for each.
 *
 * @param rank from 1
 * @param job null when the list of jobs does not have it
 */
public record Waiter(
        int rank, JobPriority priority, @Nullable Job job) {
    public static final Set<Part<?>> PARTS = Set.of(Part.PRIORITIES, Part.JOBS);

    /** Highest first; equals keep the order of their ids, as schedulers take them. */
    public static List<Waiter> in(Snapshot snapshot) {
        Map<String, Job> jobs = new HashMap<>();
        snapshot.find(Part.JOBS).orElse(List.of()).forEach(job -> jobs.put(job.id(), job));
        List<JobPriority> sorted = new ArrayList<>(snapshot.get(Part.PRIORITIES));
        sorted.sort(Comparator.comparingDouble(JobPriority::total)
                .reversed()
                .thenComparing(JobPriority::job, NaturalOrder::compare));
        return IntStream.range(0, sorted.size())
                .mapToObj(at -> new Waiter(
                        at + 1, sorted.get(at), jobs.get(sorted.get(at).job())))
                .toList();
    }

    public String id() {
        return priority.job();
    }

    /** @param kind of credential */
    @Nullable
    String owner(String kind) {
        return kind.equals(Credential.QUEUE) && priority.queue() != null
                ? priority.queue()
                : job == null ? null : job.credentials().of(kind);
    }

    /** The sum of its terms' points without their signs, of which each has its percentage. */
    double magnitude() {
        double sum = 0;
        for (JobPriority.Term term : priority.terms()) {
            sum += Math.abs(term.points());
        }
        return sum;
    }

    /** Null when no term has any points. */
    @Nullable
    Double fractionOf(double points) {
        double whole = magnitude();
        return whole == 0 ? null : points / whole;
    }

    /** The first columns of a table of jobs. */
    static <T> Field<T> idField(Function<T, Waiter> waiter) {
        return Field.<T>of("id", "Job", Unit.TEXT, row -> waiter.apply(row).id())
                .leadingTo("jobs", "id");
    }

    static <T> Field<T> ownerField(String kind, String label, Function<T, Waiter> waiter) {
        return Field.of(kind, label, Unit.TEXT, row -> waiter.apply(row).owner(kind));
    }
}
