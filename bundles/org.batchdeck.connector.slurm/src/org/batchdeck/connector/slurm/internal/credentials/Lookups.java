package org.batchdeck.connector.slurm.internal.credentials;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What only some plans need to know of a cluster. Each is asked at most once for a change. */
final class Lookups {
    private static final int MOST_ASKED_FOR_USAGE = 10;

    private final Accounting slurm;
    private final Map<String, Boolean> unused = new HashMap<>();
    private final CredentialPlans.Controller controller;
    private @Nullable List<Job> jobs;
    private @Nullable Map<String, List<Job>> byOwner;
    private @Nullable List<Queue> queues;
    private @Nullable Boolean shared;
    private @Nullable Boolean keepsCase;

    Lookups(Accounting slurm, CredentialPlans.Controller controller) {
        this.slurm = slurm;
        this.controller = controller;
    }

    /** Those that have not ended. */
    List<Job> jobs() {
        if (jobs == null) {
            jobs = controller.jobs().get().stream()
                    .filter(job -> !job.state().ended())
                    .toList();
        }
        return jobs;
    }

    /** The jobs of its user in its account, whatever their partition. */
    List<Job> jobsOf(Association one) {
        if (byOwner == null) {
            byOwner = jobs().stream()
                    .collect(Collectors.groupingBy(job ->
                            job.credentials().user() + "@" + job.credentials().account()));
        }
        return byOwner.getOrDefault(one.user() + "@" + one.account(), List.of());
    }

    /** The names of the partitions whose setting, such as AllowQos, lists this. */
    List<String> partitionsWith(String setting, String name) {
        if (queues == null) {
            queues = controller.queues().get();
        }
        return queues.stream()
                .filter(queue ->
                        Words.items(queue.extra().getOrDefault(setting, "")).contains(name))
                .map(Queue::name)
                .toList();
    }

    /** Whether the database may serve another cluster too. */
    boolean shared() {
        if (shared == null) {
            shared = !slurm.text("clusters", "format=Cluster").strip().equals(slurm.cluster());
        }
        return shared;
    }

    /** Only if the controller shows that nothing has accrued. A change of many accounts asks about the first few. */
    boolean isUnused(String account) {
        return unused.computeIfAbsent(account, name -> {
            Credential holder = new Credential(Credential.ACCOUNT, name, List.of(), Map.of());
            return unused.size() < MOST_ASKED_FOR_USAGE && new Usage(slurm, List.of(holder)).isNone(holder.ref());
        });
    }

    boolean keepsCase() {
        if (keepsCase == null) {
            keepsCase = slurm.text("config").toLowerCase(Locale.ROOT).contains("preservecaseuser");
        }
        return keepsCase;
    }

    List<Plan.Step> moving(List<Job> waiting, String qos) {
        return controller
                .plans()
                .apply(
                        new JobAction(
                                JobVerb.SET_QOS, waiting.stream().map(Job::id).toList(), qos),
                        Snapshot.EMPTY.with(Part.JOBS, Reading.of(jobs(), Instant.EPOCH)))
                .steps();
    }
}
