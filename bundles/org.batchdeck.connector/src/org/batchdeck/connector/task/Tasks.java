package org.batchdeck.connector.task;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.team.TeamLink;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Runs the installed tasks: each under a lock of its own for each cluster, and each occurrence at most once. */
@Component(service = Tasks.class)
public final class Tasks {
    private final Documents documents;
    private final List<Task> all;
    private final InstantSource clock;
    private final Locks locks = new Locks();
    /** An interruption first wakes its thread and then closes the file that this is in, so a run waits for both. */
    private final Object interrupting = new Object();

    /** Hears of each event, as one sentence, on any thread. */
    @FunctionalInterface
    public interface Log {
        void event(String cluster, String sentence);
    }

    @Activate
    public Tasks(
            @Reference Documents documents, @Reference(policyOption = ReferencePolicyOption.GREEDY) List<Task> tasks) {
        this(documents, tasks, InstantSource.system());
    }

    Tasks(Documents documents, List<Task> tasks, InstantSource clock) {
        this.documents = documents;
        this.clock = clock;
        all = tasks.stream()
                .sorted(Comparator.comparingInt(Task::rank).thenComparing(Task::id))
                .toList();
    }

    /** Runs each task of an agent in turn, and tells whether all went well. */
    public boolean once(Cluster cluster, Log log) {
        if (cluster.upstream().follows()) {
            return follow(cluster, log);
        }
        boolean well = true;
        for (Task task : all) {
            well &= attempt(task, cluster, Role.AGENT, task.repeatable(), log);
        }
        return well;
    }

    /**
     * Runs the tasks in the background, until that is closed.
     *
     * @param clusters is asked again every few seconds
     */
    public Rounds keepRunning(Role role, Supplier<List<Cluster>> clusters, Log log) {
        return new Rounds(this, role, clusters, log);
    }

    void interrupt(ExecutorService workers) {
        synchronized (interrupting) {
            workers.shutdownNow();
        }
    }

    List<Task> all() {
        return all;
    }

    /** Held by an agent for as long as it looks after the cluster. */
    Optional<Locks.Held> takeCharge(Cluster cluster) {
        return locks.take(documents.folder(cluster.name()).resolve("tasks"), ".agent");
    }

    boolean follow(Cluster cluster, Log log) {
        Optional<String> trouble = cluster.upstream().catchUp();
        log.event(
                cluster.name(),
                "mirror: " + trouble.map(why -> "Failed: " + why).orElse("Up to date."));
        return trouble.isEmpty();
    }

    /** False after a failure, which has been logged. */
    boolean attempt(Task task, Cluster cluster, Role role, boolean evenIfTaken, Log log) {
        try {
            if (!task.suits(cluster, role)) {
                return true;
            }
            new TeamLink(documents.folder(cluster.name())).requireWritable();
            Path folder = documents.folder(cluster.name()).resolve("tasks");
            Optional<Locks.Held> lock = locks.take(folder, task.id());
            if (lock.isEmpty()) {
                log.event(cluster.name(), task.id() + ": Another process is running it.");
                return true;
            }
            try {
                JsonFile<Claim> file = new JsonFile<>(folder.resolve(task.id() + ".json"), Claim.class, 1);
                Optional<Claim> last = file.read();
                if (!evenIfTaken
                        && last.filter(claim -> !claim.allows(task, clock.instant()))
                                .isPresent()) {
                    return true;
                }
                Claim claim = new Claim(clock.instant(), runner(role), null);
                file.write(claim);
                last.filter(old -> old.restsUntil() == null)
                        .ifPresent(old -> note(cluster, unfinished(task, old), log));
                Run run = run(task, cluster, role, claim);
                Instant now = clock.instant();
                if (evenIfTaken || isNews(task, cluster, run)) {
                    note(cluster, run, log);
                }
                file.write(new Claim(
                        claim.started(),
                        claim.runner(),
                        now.plus(task.restAfter(Duration.between(claim.started(), now)))));
                return run.failure() == null;
            } finally {
                lock.get().close();
                cluster.upstream().share();
            }
        } catch (RuntimeException e) {
            log.event(cluster.name(), task.id() + ": Failed: " + Fault.of(e).sentence());
            return false;
        }
    }

    private Run run(Task task, Cluster cluster, Role role, Claim claim) {
        long began = System.nanoTime();
        Task.Done done;
        try {
            done = task.run(cluster, role);
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            done = new Task.Done(null, "", List.of(Fault.of(e).sentence()));
        }
        // The interruption would close the files in which the outcome is written.
        synchronized (interrupting) {
            if (Thread.interrupted()) {
                done = new Task.Done(null, "It was stopped.", List.of());
            }
        }
        return new Run(
                claim.started(),
                task.id(),
                claim.runner(),
                (System.nanoTime() - began) / 1_000_000 / 1000.0,
                done.records(),
                done.sentence(),
                done.failures().isEmpty()
                        ? null
                        : String.join(" ", done.failures().stream().distinct().toList()));
    }

    private boolean isNews(Task task, Cluster cluster, Run run) {
        try {
            return task.notedEvery().isZero()
                    || Runs.of(documents, cluster)
                            .read()
                            .latest(task.id())
                            .filter(noted -> Objects.equals(noted.failure(), run.failure())
                                    && Duration.between(noted.time(), run.time())
                                                    .abs()
                                                    .compareTo(task.notedEvery())
                                            < 0)
                            .isEmpty();
        } catch (Fault damaged) {
            return true;
        }
    }

    private static Run unfinished(Task task, Claim claim) {
        String why = "The run was cut off, so its outcome is unknown.";
        return new Run(claim.started(), task.id(), claim.runner(), null, null, "", why);
    }

    /** A log that cannot be written, or is damaged, stops no work. */
    private void note(Cluster cluster, Run run, Log log) {
        try {
            Runs.of(documents, cluster).change(runs -> runs.with(run));
        } catch (Fault fault) {
            log.event(cluster.name(), fault.sentence());
        }
        // Last, so that whoever stops the agent on seeing this loses no record.
        log.event(cluster.name(), run.sentence());
    }

    private static String runner(Role role) {
        String who = role == Role.AGENT ? Run.AGENT : "the workbench of " + Home.person();
        return who + " on " + Home.machine();
    }
}
