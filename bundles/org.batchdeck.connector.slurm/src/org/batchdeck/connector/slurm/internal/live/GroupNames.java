package org.batchdeck.connector.slurm.internal.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;

/**
 * The names of the jobs' groups. squeue looks a group's name up anew for every job, which doubles its time even with
 * no directory server to ask; so jobs are listed with group ids, and one job of each group is asked for the name.
 */
final class GroupNames {
    /** Keeps the list of jobs within what one argument may hold. */
    private static final int MOST_AT_ONCE = 5000;

    private enum GroupField implements Listing.Named {
        ID("GroupID"),
        NAME("GroupName");

        private final String title;

        GroupField(String title) {
            this.title = title;
        }

        @Override
        public String title() {
            return title;
        }
    }

    private final Map<String, String> names = new HashMap<>();
    private final Map<String, String> jobOfUnnamed = new HashMap<>();

    /** The name if it is known; otherwise the id, which {@link #complete} will replace. */
    String of(String groupId, String jobId) {
        String name = names.get(groupId);
        if (name == null && jobOfUnnamed.size() < MOST_AT_ONCE) {
            jobOfUnnamed.putIfAbsent(groupId, jobId);
        }
        return name == null ? groupId : name;
    }

    /** Puts in the names that were not known. A group keeps its id if its job has left the queue meanwhile. */
    void complete(List<Job> jobs, Commands commands) {
        if (jobOfUnnamed.isEmpty()) {
            return;
        }
        String sample = "--jobs=" + String.join(",", jobOfUnnamed.values());
        jobOfUnnamed.clear();
        try {
            commands.list(
                    GroupField.class,
                    row -> names.put(
                            row.text(GroupField.ID),
                            Objects.requireNonNullElse(row.value(GroupField.NAME), row.text(GroupField.ID))),
                    "squeue",
                    "--states=all",
                    sample);
        } catch (Fault gone) {
            return;
        }
        jobs.replaceAll(this::named);
    }

    private Job named(Job job) {
        Credentials old = job.credentials();
        String name = names.get(old.group());
        return name == null
                ? job
                : new Job(
                        job.id(),
                        job.name(),
                        job.state(),
                        job.nativeState(),
                        new Credentials(old.user(), name, old.account(), old.queue(), old.qos()),
                        job.resources(),
                        job.times(),
                        job.standing(),
                        job.hosts(),
                        job.details(),
                        job.extra());
    }
}
