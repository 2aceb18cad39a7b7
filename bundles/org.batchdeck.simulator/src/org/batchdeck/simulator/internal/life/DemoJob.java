package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.internal.site.Site;

/** One attempt of a demo job: the simulator's job, with who wanted it and how it will go. */
public final class DemoJob {
    private final Submission submission;
    private final int index;
    private final int restarts;
    private final Fate fate;
    private final SimulatedJob run;
    Obstacle obstacle = Obstacle.NONE;

    DemoJob(Submission submission, int index, int restarts, Fate fate, SimulatedJob run) {
        this.submission = submission;
        this.index = index;
        this.restarts = restarts;
        this.fate = fate;
        this.run = run;
    }

    /** The id that users see, which a requeue keeps. */
    public String id() {
        return submission.isArray()
                ? submission.firstId() + "_" + (index + 1)
                : Long.toString(submission.firstId() + index);
    }

    public Submission submission() {
        return submission;
    }

    /** Its place in its submission, from 0. */
    int index() {
        return index;
    }

    public int restarts() {
        return restarts;
    }

    public Fate fate() {
        return fate;
    }

    public SimulatedJob run() {
        return run;
    }

    public Obstacle obstacle() {
        return obstacle;
    }

    boolean runsOn(int node) {
        return Arrays.binarySearch(run.nodes(), node) >= 0;
    }

    long secondsLeft(long now) {
        return fate.seconds() - run.runSeconds(now);
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(submission.habit().index());
        out.writeLong(submission.firstId());
        out.writeInt(index);
        out.writeInt(restarts);
        out.writeByte(obstacle.ordinal());
    }

    static DemoJob read(DataInput in, Site site, SimulatedJob run) throws IOException {
        Submission submission = Submission.draw(site.seed(), site.habit(in.readInt()), in.readLong());
        int index = in.readInt();
        int restarts = in.readInt();
        DemoJob job =
                new DemoJob(submission, index, restarts, Fate.draw(site.seed(), submission, index, restarts), run);
        job.obstacle = Obstacle.values()[in.readByte()];
        return job;
    }
}
