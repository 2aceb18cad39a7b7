package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Qos;
import org.batchdeck.simulator.internal.site.Site;

/** One attempt of a demo job: the simulator's job, with who wanted it and how it will go. */
public final class DemoJob {
    private static final long BASE_PRIORITY = 1000;

    private final Submission submission;
    private final int index;
    private final int restarts;
    private final SimulatedJob run;
    Fate fate;
    Qos qos;
    String comment = "";
    Obstacle obstacle = Obstacle.NONE;
    /** One that was ordered. It lies over the obstacle, and lasts until a release is ordered. */
    Obstacle hold = Obstacle.NONE;

    DemoJob(Submission submission, int index, int restarts, Fate fate, SimulatedJob run) {
        this.submission = submission;
        this.index = index;
        this.restarts = restarts;
        this.fate = fate;
        this.run = run;
        qos = submission.qos();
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
        return hold == Obstacle.NONE ? obstacle : hold;
    }

    public DemoQueue queue() {
        return DemoQueue.values()[run.spec().queue()];
    }

    public Qos qos() {
        return qos;
    }

    public String comment() {
        return comment;
    }

    /** Of an attempt that has not ended. */
    public JobState state() {
        if (!run.started()) {
            return JobState.PENDING;
        }
        return run.phase() == Phase.SUSPENDED ? JobState.SUSPENDED : JobState.RUNNING;
    }

    /** The scheduler's own order: a point for each minute of waiting or of head start. */
    public long priority(long now) {
        return BASE_PRIORITY + Math.floorDiv(waited(now) + run.spec().headStart(), 60);
    }

    long headStartFor(long priority, long now) {
        return 60 * (priority - BASE_PRIORITY) - waited(now);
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
        out.writeByte(hold.ordinal());
        out.writeByte(qos.ordinal());
        out.writeUTF(comment);
    }

    static DemoJob read(DataInput in, Site site, SimulatedJob run) throws IOException {
        Submission submission = Submission.draw(site.seed(), site.habit(in.readInt()), in.readLong());
        int index = in.readInt();
        int restarts = in.readInt();
        Fate fate =
                Fate.draw(site.seed(), submission, index, restarts, run.spec().limit());
        DemoJob job = new DemoJob(submission, index, restarts, fate, run);
        job.obstacle = Obstacle.values()[in.readByte()];
        job.hold = Obstacle.values()[in.readByte()];
        job.qos = Qos.values()[in.readByte()];
        job.comment = in.readUTF();
        return job;
    }

    private long waited(long now) {
        return Math.max(0, Math.min(now, run.start()) - run.eligible());
    }
}
