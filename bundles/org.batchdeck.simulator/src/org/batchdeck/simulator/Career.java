package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** What carries over from one attempt of a job to the next. */
final class Career {
    final long firstSubmit;
    int starts;
    int preemptions;
    /** The failed starts since it was last deferred. */
    int failures;

    int deferrals;

    Career(long firstSubmit) {
        this.firstSubmit = firstSubmit;
    }

    Career copy() {
        Career copy = new Career(firstSubmit);
        copy.starts = starts;
        copy.preemptions = preemptions;
        copy.failures = failures;
        copy.deferrals = deferrals;
        return copy;
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(firstSubmit);
        out.writeInt(starts);
        out.writeInt(preemptions);
        out.writeInt(failures);
        out.writeInt(deferrals);
    }

    static Career read(DataInput in) throws IOException {
        Career career = new Career(in.readLong());
        career.starts = in.readInt();
        career.preemptions = in.readInt();
        career.failures = in.readInt();
        career.deferrals = in.readInt();
        return career;
    }
}
