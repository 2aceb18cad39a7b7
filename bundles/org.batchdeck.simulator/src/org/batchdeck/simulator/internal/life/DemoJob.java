package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Feature;
import org.batchdeck.simulator.internal.site.Layout;
import org.batchdeck.simulator.internal.site.Site;
import org.jspecify.annotations.Nullable;

/** One attempt of a demo job: the simulator's job, with who wanted it and how it will go. */
public final class DemoJob {

    private static final double IO_PER_WAITING_CORE = 2 << 20;

    private final Site site;

    private final Submission submission;
    private final int index;
    private final int restarts;
    private final SimulatedJob run;
    private final @Nullable Feature feature;
    Fate fate;
    String qos;
    /** It follows a change of its QoS or queue, or of the organization, once the order is over. */
    Policy policy;
    /** That of the slowest node that it started on. */
    double speed = 1;

    String comment = "";
    /** What the policy last told its user. */
    String notice = "";

    Obstacle obstacle = Obstacle.NONE;
    /** One that was ordered. It lies over the obstacle, and lasts until a release is ordered. */
    Obstacle hold = Obstacle.NONE;

    /** What its request has it wait for. It lies between the two. */
    Obstacle gate = Obstacle.NONE;

    @Nullable
    Stretch resized;

    /** One that was ordered, in place of the policy's. */
    @Nullable
    Long fixedPriority;

    DemoJob(Site site, Submission submission, int index, int restarts, Fate fate, SimulatedJob run, Policy policy) {
        this.policy = policy;
        this.site = site;
        this.submission = submission;
        this.index = index;
        this.restarts = restarts;
        this.fate = fate;
        this.run = run;
        qos = submission.qos();
        feature = submission.feature();
        run.attach(this);
    }

    /** The licensed one that it needs. */
    public @Nullable Feature feature() {
        return feature;
    }

    /** The id that users see, which a requeue keeps. */
    public String id() {
        return submission.isArray()
                ? submission.firstId() + "_"
                        + (submission.request().firstTask()
                                + index * submission.request().taskStep())
                : Long.toString(submission.firstId() + index);
    }

    /** Whether this is its id, or its array's. */
    public boolean answersTo(String wanted) {
        return wanted.equals(id()) || (submission.isArray() && wanted.equals(Long.toString(submission.firstId())));
    }

    public Submission submission() {
        return submission;
    }

    /** Its place in its submission, from 0. */
    public int index() {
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
        return hold != Obstacle.NONE ? hold : gate != Obstacle.NONE ? gate : obstacle;
    }

    public DemoQueue queue() {
        return site.layout().queue(run.spec().queue());
    }

    /** That of its world. */
    public Layout layout() {
        return site.layout();
    }

    public String qos() {
        return qos;
    }

    /** The one that it asked for, or else, until it starts, the one that its credentials require. */
    @Nullable
    String reservation() {
        String named = submission.request().reservation();
        return named != null || run.started() ? named : policy.reservation;
    }

    /** Those that a started attempt has been allocated by now. */
    long coreSeconds(long now) {
        return usedBy(now).nodeSeconds() * run.spec().perNode().cores();
    }

    public String notice() {
        return notice;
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

    /** By when it must have ended; {@link Simulation#NEVER} for most. */
    public long deadline() {
        return restarts == 0 && submission.patience() > 0
                ? run.submit() + submission.patience() + submission.limit()
                : Simulation.NEVER;
    }

    /** Of an attempt that has started: the part since it was last resized, or else all of it. */
    public Stretch stretch() {
        Stretch latest = resized;
        return latest != null ? latest : new Stretch(run.start(), run.firstNode(), 0, 0, 0, 0);
    }

    /** What a started attempt has used by now, as a stretch that would begin now. */
    public Stretch usedBy(long now) {
        Stretch before = stretch();
        long seconds = run.runSeconds(now);
        int nodes = run.spec().nodes();
        return new Stretch(
                now,
                before.master(),
                seconds,
                before.nodeSeconds() + nodes * (seconds - before.runSeconds()),
                before.memorySeconds()
                        + nodes * (fate.memorySecondsAfter(seconds) - fate.memorySecondsAfter(before.runSeconds())),
                Math.max(before.peakMemory(), nodes * fate.memoryUseAfter(seconds)));
    }

    /** The CPU time that it uses in so many seconds on one node. */
    public double cpuSeconds(long nodeSeconds) {
        return Math.rint(fate.cpuUse() * run.spec().perNode().cores() * nodeSeconds);
    }

    /** What it adds to the load of each of its nodes while it runs. */
    public double load() {
        return run.spec().perNode().cores() * fate.loadPerCore();
    }

    /** The bytes a second that it moves on each of its nodes while it runs. */
    public double io() {
        return run.spec().perNode().cores() * (1 - fate.cpuUse()) * IO_PER_WAITING_CORE;
    }

    /** When its limit is reached, if it runs on from now. */
    long latestEnd(long now) {
        return now + run.allowance(run.spec().limit()) - run.runSeconds(now);
    }

    Fate fateWithin(long limit) {
        return Fate.draw(site.seed(), submission, index, restarts, run.allowance(limit), speed);
    }

    long secondsLeft(long now) {
        return fate.seconds() - run.runSeconds(now);
    }

    void write(DataOutput out) throws IOException {

        out.writeUTF(qos);
        out.writeInt(index);
        out.writeInt(restarts);
        out.writeDouble(speed);
        out.writeByte(obstacle.ordinal());
        out.writeByte(hold.ordinal());

        out.writeUTF(comment);
        out.writeUTF(notice);
        out.writeByte(gate.ordinal());
        out.writeBoolean(fixedPriority != null);
        if (fixedPriority != null) {
            out.writeLong(fixedPriority);
        }
        Stretch latest = resized;
        out.writeBoolean(latest != null);
        if (latest != null) {
            latest.write(out);
        }
    }

    static DemoJob read(DataInput in, Site site, Submission submission, SimulatedJob run, Policies policies)
            throws IOException {
        String qos = in.readUTF();
        int index = in.readInt();
        int restarts = in.readInt();
        double speed = in.readDouble();
        Fate fate = Fate.draw(
                site.seed(),
                submission,
                index,
                restarts,
                run.allowance(run.spec().limit()),
                speed);
        DemoJob job = new DemoJob(
                site,
                submission,
                index,
                restarts,
                fate,
                run,
                policies.of(
                        submission.habit().user(),
                        qos,
                        site.layout().queue(run.spec().queue())));
        job.speed = speed;
        job.obstacle = Obstacle.values()[in.readByte()];
        job.hold = Obstacle.values()[in.readByte()];
        job.qos = qos;
        job.comment = in.readUTF();
        job.notice = in.readUTF();
        job.gate = Obstacle.values()[in.readByte()];
        job.fixedPriority = in.readBoolean() ? in.readLong() : null;
        job.resized = in.readBoolean() ? Stretch.read(in) : null;
        return job;
    }
}
