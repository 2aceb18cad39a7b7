package org.batchdeck.connector.store.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;

/** Builds an attempt: by default one that completed, of which little else is known. */
final class Draft {
    String id;
    String name;
    JobState state = JobState.COMPLETED;
    Attempt.Role role = Attempt.Role.JOB;
    String user = "ann";
    String account;
    Integer cores = 1;
    Integer nodes;
    Integer gpus;
    Long memory;
    Integer requested;
    Instant submit;
    Instant eligible;
    Instant start;
    Instant end;
    Long run;
    Long limit;
    Double cpu;
    Long peak;
    Boolean backfilled;
    String queue = "batch";
    String qos = "normal";
    String requestedQos;
    String template;
    Double gpuUse;
    Long billing;
    String hosts = "n[01-04]";

    Draft(String id) {
        this.id = id;
    }

    /** Such as {@code 03-10T08:00}, in 2026 and UTC. */
    static Instant at(String time) {
        return Instant.parse("2026-" + time + ":00Z");
    }

    static Draft ran(String id, String start, String end) {
        Draft draft = new Draft(id);
        draft.submit = at(start);
        draft.start = at(start);
        draft.end = at(end);
        draft.run = Duration.between(draft.start, draft.end).toSeconds();
        return draft;
    }

    static Draft running(String id, String start, String seen) {
        return ran(id, start, seen).state(JobState.RUNNING).with(it -> it.end = null);
    }

    Draft state(JobState next) {
        state = next;
        role = next == JobState.REQUEUED ? Attempt.Role.REQUEUED : role;
        return this;
    }

    Draft cores(int count) {
        cores = count;
        return this;
    }

    /** A changed copy. */
    Draft with(Consumer<Draft> change) {
        Draft copy = new Draft(id);
        for (java.lang.reflect.Field field : Draft.class.getDeclaredFields()) {
            try {
                field.set(copy, field.get(this));
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
        change.accept(copy);
        return copy;
    }

    Attempt attempt() {
        return new Attempt(
                id,
                name,
                state,
                role,
                new Credentials(user, "staff", account, queue, qos),
                new Resources(cores, nodes, gpus, memory),
                requested,
                new JobTimes(submit, eligible, start, end, run, limit),
                new Attempt.Outcome(cpu, peak, "0:0", backfilled, gpuUse),
                hosts,
                template,
                requestedQos,
                billing);
    }
}
