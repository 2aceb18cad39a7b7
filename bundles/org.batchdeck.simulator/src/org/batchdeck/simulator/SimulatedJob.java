package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One attempt of a job in a {@link Simulation}, which alone changes it. To requeue is to stop and submit again. */
public final class SimulatedJob {
    /** Where it is in its life. */
    public enum Phase {
        /** It may not start until it is released. */
        HELD,
        WAITING,
        RUNNING,
        /** It keeps its nodes, and its clock stands still. */
        SUSPENDED,
        ENDED
    }

    private static final int[] NOWHERE = {};

    final long id;
    final long submit;
    int cores;
    JobSpec spec;
    Phase phase = Phase.HELD;
    long eligible = Simulation.NEVER;
    long rank;
    long start = Simulation.NEVER;
    long end = Simulation.NEVER;
    /** Seconds run before {@link #resumed}, the moment at which its clock last started. */
    long ran;

    long resumed;
    boolean backfilled;
    int bypassed;
    int[] nodes = NOWHERE;

    private @Nullable Object attachment;

    SimulatedJob(long id, JobSpec spec, long submit) {
        this.id = id;
        this.spec = spec;
        this.submit = submit;
        cores = spec.cores();
    }

    /** Rises in the order of submission. */
    public long id() {
        return id;
    }

    /** Keeps the scenario's own record of it at hand, which a scheduling pass asks for very often. It is not written. */
    public void attach(Object record) {
        attachment = record;
    }

    public @Nullable Object attachment() {
        return attachment;
    }

    public JobSpec spec() {
        return spec;
    }

    public Phase phase() {
        return phase;
    }

    public long submit() {
        return submit;
    }

    /** When it was last released; {@link Simulation#NEVER} while it is held. */
    public long eligible() {
        return eligible;
    }

    /** {@link Simulation#NEVER} until it starts. */
    public long start() {
        return start;
    }

    /** {@link Simulation#NEVER} until it ends. */
    public long end() {
        return end;
    }

    /** Of a running job: since when it has run without a break, on the nodes that it has now. */
    public long resumed() {
        return resumed;
    }

    public boolean started() {
        return start != Simulation.NEVER;
    }

    /** Whether it started ahead of a job that held a reservation. */
    public boolean backfilled() {
        return backfilled;
    }

    /** How often backfill started a job that it outranked, if its {@linkplain Priority#countsBypasses priority asks}. */
    public int bypassed() {
        return bypassed;
    }

    /** The seconds of waiting that count for its priority. */
    public long waited(long now) {
        return Math.max(0, Math.min(now, start) - eligible);
    }

    /** The nodes that it has or had, in rising order; none before it starts. */
    public int[] nodes() {
        return nodes.clone();
    }

    public int firstNode() {
        return nodes[0];
    }

    public boolean has(int node) {
        return Arrays.binarySearch(nodes, node) >= 0;
    }

    /** How many of these nodes it has. */
    public int countAmong(BitSet some) {
        int count = 0;
        for (int node : nodes) {
            count += some.get(node) ? 1 : 0;
        }
        return count;
    }

    /** Its run time so far, without suspension. */
    public long runSeconds(long now) {
        return phase == Phase.RUNNING ? ran + now - resumed : ran;
    }

    /** When it will end, if it runs on undisturbed. */
    long finish() {
        return resumed - ran + Math.min(spec.duration(), spec.limit());
    }

    /** When the scheduler can count on its nodes. */
    long deadline() {
        return resumed - ran + spec.limit();
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(id);
        spec.write(out);
        out.writeLong(submit);
        out.writeByte(phase.ordinal());
        out.writeLong(eligible);
        out.writeLong(rank);
        out.writeLong(start);
        out.writeLong(ran);
        out.writeLong(resumed);
        out.writeBoolean(backfilled);
        for (int node : nodes) {
            out.writeInt(node);
        }
    }

    static SimulatedJob read(DataInput in) throws IOException {
        SimulatedJob job = new SimulatedJob(in.readLong(), JobSpec.read(in), in.readLong());
        job.phase = Phase.values()[in.readByte()];
        job.eligible = in.readLong();
        job.rank = in.readLong();
        job.start = in.readLong();
        job.ran = in.readLong();
        job.resumed = in.readLong();
        job.backfilled = in.readBoolean();
        job.nodes = new int[job.started() ? job.spec.nodes() : 0];
        for (int i = 0; i < job.nodes.length; i++) {
            job.nodes[i] = in.readInt();
        }
        return job;
    }
}
