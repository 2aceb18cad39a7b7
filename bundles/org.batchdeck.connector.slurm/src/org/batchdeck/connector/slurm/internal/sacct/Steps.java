package org.batchdeck.connector.slurm.internal.sacct;

import java.util.Objects;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.slurm.internal.notation.Amounts;

/**
 * Finds a job's peak memory in the steps that follow its record. MaxRSS is the peak of one task, and the peaks of
 * several tasks or steps need not coincide, so it is the job's only when one task on one node was all that ran.
 */
final class Steps {
    private final Attempt job;
    private int working;
    private long peak;
    private long adopted;
    private boolean unsure;

    Steps(Attempt job) {
        this.job = job;
    }

    /** Whether this is the job's own id again with no user: step "7.0" after a spreadsheet took it for a number. */
    boolean isRoundedStep(Row row, String id) {
        return id.equals(job.id()) && job.credentials().user() != null && row.word(Fact.USER) == null;
    }

    void add(Row step, String id) {
        if (!step.has(Fact.MAX_RSS) || !id.startsWith(job.id() + ".")) {
            unsure = true;
            return;
        }
        try {
            long bytes = Objects.requireNonNullElse(Amounts.bytes(step.text(Fact.MAX_RSS), 1), 0L);
            if (id.endsWith(".extern")) {
                adopted = bytes;
            } else {
                working++;
                peak = bytes;
                unsure |= !id.endsWith(".batch") && !step.text(Fact.NTASKS).equals("1");
            }
        } catch (BadValue e) {
            unsure = true;
        }
    }

    /** A record was rejected, and may have been a step. */
    void doubt() {
        unsure = true;
    }

    Attempt attempt() {
        Integer nodes = job.allocated().nodes();
        // The extern step is normally a sleeping process; a large one holds work that came in over SSH.
        if (unsure || working != 1 || peak <= adopted || (nodes != null && nodes > 1)) {
            return job;
        }
        Attempt.Outcome outcome = job.outcome();
        return copy(
                job,
                job.id(),
                new Attempt.Outcome(outcome.cpuSeconds(), peak, outcome.exitCode(), outcome.backfilled()));
    }

    static Attempt copy(Attempt job, String id, Attempt.Outcome outcome) {
        return new Attempt(
                id,
                job.name(),
                job.state(),
                job.role(),
                job.credentials(),
                job.allocated(),
                job.requestedCores(),
                job.times(),
                outcome,
                job.hosts(),
                job.template(),
                job.requestedQos(),
                job.billing());
    }
}
