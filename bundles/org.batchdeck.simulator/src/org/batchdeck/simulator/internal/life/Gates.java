package org.batchdeck.simulator.internal.life;

import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.Simulation;

/** Keeps the jobs that were submitted from outside waiting for their earliest start, and for the jobs that they name. */
final class Gates {
    private final Simulation simulation;
    private final Roster roster;
    private final Agenda agenda;

    /** The submissions that still wait, by their first ids. */
    private final SortedMap<Long, Submission> waiting = new TreeMap<>();

    Gates(Simulation simulation, Roster roster, Agenda agenda) {
        this.simulation = simulation;
        this.roster = roster;
        this.agenda = agenda;
    }

    static List<String> awaited(Settings<JobSetting> settings) {
        return Stream.concat(settings.list(JobSetting.AFTER).stream(), settings.list(JobSetting.AFTER_SUCCESS).stream())
                .toList();
    }

    static long earliest(Submission submission) {
        return submission
                .request()
                .settings()
                .time(JobSetting.START)
                .map(Instant::getEpochSecond)
                .orElse(Long.MIN_VALUE);
    }

    void shut(Submission submission) {
        if (earliest(submission) > simulation.now()) {
            agenda.add(earliest(submission), Agenda.Event.BEGIN, submission.firstId());
        }
        waiting.put(submission.firstId(), submission);
        review(submission.firstId());
    }

    /** Of a job from a checkpoint. */
    void remember(DemoJob job) {
        if (job.gate == Obstacle.DEPENDENCY || job.gate == Obstacle.BEGIN_TIME) {
            waiting.put(job.submission().firstId(), job.submission());
        }
    }

    void ended(DemoJob job, JobState state) {
        if (waiting.isEmpty()) {
            return;
        }
        for (Submission submission : List.copyOf(waiting.values())) {
            Settings<JobSetting> settings = submission.request().settings();
            if (state != JobState.COMPLETED
                    && settings.list(JobSetting.AFTER_SUCCESS).stream().anyMatch(job::answersTo)) {
                set(submission, Obstacle.BROKEN_DEPENDENCY);
            } else if (awaited(settings).stream().anyMatch(job::answersTo)) {
                review(submission.firstId());
            }
        }
    }

    void review(long firstId) {
        Submission submission = waiting.get(firstId);
        if (submission == null) {
            return;
        }
        List<DemoJob> jobs = roster.all();
        if (awaited(submission.request().settings()).stream()
                .anyMatch(id -> jobs.stream().anyMatch(job -> job.answersTo(id)))) {
            set(submission, Obstacle.DEPENDENCY);
        } else {
            set(submission, earliest(submission) > simulation.now() ? Obstacle.BEGIN_TIME : Obstacle.NONE);
        }
    }

    private void set(Submission submission, Obstacle gate) {
        if (gate == Obstacle.NONE || gate == Obstacle.BROKEN_DEPENDENCY) {
            waiting.remove(submission.firstId());
        }
        for (DemoJob job : roster.all()) {
            if (job.submission().firstId() == submission.firstId()) {
                job.gate = gate;
                roster.align(job);
            }
        }
    }
}
