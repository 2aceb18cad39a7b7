package org.batchdeck.diagnostics.internal.health;

import java.util.List;
import java.util.function.Predicate;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Words;

/** How long the queue is, counted in the same way for every scheduler. */
enum Depth {
    PENDING("Pending", job -> job.state() == JobState.PENDING),
    ELIGIBLE("Eligible", job -> job.standing().eligibility() == Eligibility.ELIGIBLE),
    RUNNING("Running", job -> job.state() == JobState.RUNNING);

    private final String label;

    private final Predicate<Job> counted;

    Depth(String label, Predicate<Job> counted) {
        this.label = label;
        this.counted = counted;
    }

    String label() {
        return label;
    }

    String gauge() {
        return "scheduler-" + Words.id(name());
    }

    double in(List<Job> jobs) {
        return (double) jobs.stream().filter(counted).count();
    }
}
