package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The clock of the waiting that counts for a job's priority. */
final class Age {
    /** Whether it counts from the job's submission, rather than from its release. */
    boolean fromSubmit;

    private long stoodSince = Simulation.NEVER;
    private long lost;

    boolean stands() {
        return stoodSince != Simulation.NEVER;
    }

    void stand(boolean stands, long now) {
        if (stands != stands()) {
            lost += stands ? 0 : now - stoodSince;
            stoodSince = stands ? now : Simulation.NEVER;
        }
    }

    void reset() {
        stoodSince = Simulation.NEVER;
        lost = 0;
    }

    long at(long time, long submit, long eligible) {
        return fromSubmit ? time - submit : eligible > time ? 0 : Math.min(time, stoodSince) - eligible - lost;
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(stoodSince);
        out.writeLong(lost);
    }

    void read(DataInput in) throws IOException {
        stoodSince = in.readLong();
        lost = in.readLong();
    }
}
