package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Words;

/** What Slurm does to jobs that its user may not expect. */
final class JobWarnings {
    /** From this many changed records on, the wait is noticeable. */
    private static final int MANY_RECORDS = 200;

    private final List<Job> jobs;
    private final List<String> sentences = new ArrayList<>();

    private JobWarnings(List<Job> jobs) {
        this.jobs = jobs;
    }

    static List<String> of(JobAction action, List<Job> jobs, Targets targets) {
        JobWarnings warnings = new JobWarnings(jobs);
        warnings.reach(action.verb(), targets);
        warnings.traps(action.verb(), action.argument());
        return List.copyOf(warnings.sentences);
    }

    private void reach(JobVerb verb, Targets targets) {
        List<String> certain = targets.alsoReached(jobs);
        if (!certain.isEmpty()) {
            add("This also reaches " + Words.some(certain) + ", which Slurm does not treat apart.");
        }
        List<String> possible = new ArrayList<>(targets.otherComponents(jobs));
        possible.removeAll(Set.copyOf(certain));
        if (!possible.isEmpty()
                && Set.of(JobVerb.HOLD, JobVerb.RELEASE, JobVerb.CANCEL, JobVerb.SIGNAL)
                        .contains(verb)) {
            add("A heterogeneous job starts as a whole, and with SchedulerParameters=whole_hetjob this also reaches "
                    + Words.some(possible) + ".");
        }
        long records = targets.records(jobs);
        if (records >= MANY_RECORDS && verb != JobVerb.CANCEL && verb != JobVerb.SIGNAL) {
            add("Slurm changes " + Words.count(records, "job record") + " one by one, which can keep its controller"
                    + " busy for minutes. All the waiting tasks of an array, taken together, are one record.");
        }
    }

    private void traps(JobVerb verb, String argument) {
        switch (verb) {
            case HOLD -> {
                if (!JobControl.ownersHold(argument)) {
                    add("A hold placed by an administrator cannot be released by the job's owner.");
                }
            }
            case RELEASE -> {
                about(
                        job -> "JobHeldAdmin".equals(job.standing().reason()),
                        "Only an administrator can release an administrator's hold");
                add("Slurm works out a released job's priority anew; one that was set by hand is lost.");
            }
            case SUSPEND ->
                add("Only an administrator can suspend. Slurm gives a suspended job's cores to other jobs.");
            case RESUME -> add("A resumed job shares its cores with any job that has been given them meanwhile.");
            case REQUEUE -> add("A requeued job runs its script again from the top. Only batch jobs can be requeued.");
            case SIGNAL ->
                add("The signal goes to the batch shell, its children and every step."
                        + " Most signals end a script that does not trap them.");
            case RUN_NEXT ->
                add("Slurm moves a job ahead only of its owner's other jobs in the same partition, account and QoS."
                        + " Owners may do so only with SchedulerParameters=enable_user_top.");
            case SET_PRIORITY -> priority(argument);
            case SET_LIMIT -> limit(argument);
            case CANCEL, SET_QOS, SET_QUEUE, SET_COMMENT -> {}
        }
    }

    private void priority(String argument) {
        if (argument.equals("0")) {
            add("A priority of 0 is a hold. Releasing the job takes it back; Undo does not.");
            return;
        }
        add("A priority that an administrator sets is pinned, after Undo too: it no longer follows age or fair share"
                + " until the job is held and released. One that an owner sets does not last.");
    }

    private void limit(String argument) {
        long seconds = argument.equals(JobVerb.UNLIMITED) ? Long.MAX_VALUE : Long.parseLong(argument);
        if (seconds != Long.MAX_VALUE && seconds % 60 != 0) {
            add("Slurm rounds the limit up to " + Words.count(Math.ceilDiv(seconds, 60), "minute") + ".");
        }
        if (jobs.stream().anyMatch(job -> job.state() != JobState.PENDING)) {
            add("Only an administrator can raise a started job's time limit, even back to what it was.");
        }
    }

    private void about(Predicate<Job> which, String clause) {
        List<String> ids = jobs.stream().filter(which).map(Job::id).toList();
        if (!ids.isEmpty()) {
            add(clause + ": " + Words.some(ids) + ".");
        }
    }

    private void add(String sentence) {
        sentences.add(sentence);
    }
}
