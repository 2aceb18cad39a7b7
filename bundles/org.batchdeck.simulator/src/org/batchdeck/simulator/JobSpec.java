package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * What a job asks for, and how long it would run.
 *
 * @param limit the wall time it asks for: all that the scheduler knows, and where the job is cut off
 * @param duration how long it runs on nodes of speed 1 if nothing stops it
 * @param headStart seconds of waiting that it is credited with by {@link Priority#AGE}
 * @param tasksPerNode the equal parts of its share of a node, which get a node each where nodes take a single task
 */
public record JobSpec(
        int queue,
        int nodes,
        Amounts perNode,
        long limit,
        long duration,
        long headStart,
        Owner owner,
        Use use,
        int tasksPerNode) {
    public JobSpec {
        if (nodes < 1 || perNode.cores() < 1 || limit < 1 || duration < 0 || tasksPerNode < 1) {
            throw new IllegalArgumentException("A job needs a node, a core, a task, a limit and a duration.");
        }
    }

    /** Nobody's, with one task a node, which uses all that it asks for. */
    public JobSpec(int queue, int nodes, Amounts perNode, long limit, long duration, long headStart) {
        this(queue, nodes, perNode, limit, duration, headStart, Owner.NOBODY, Use.FULL, 1);
    }

    public int cores() {
        return nodes * perNode.cores();
    }

    /** Its processor equivalent on a machine of this {@linkplain Machine#total total}. */
    public double equivalent(Amounts total) {
        double largest = Math.max(
                Math.max(share(perNode.cores(), total.cores()), share(perNode.memoryBytes(), total.memoryBytes())),
                Math.max(share(perNode.swapBytes(), total.swapBytes()), share(perNode.diskBytes(), total.diskBytes())));
        return largest * nodes * total.cores();
    }

    public void write(DataOutput out) throws IOException {
        out.writeInt(queue);
        out.writeInt(nodes);
        perNode.write(out);
        out.writeLong(limit);
        out.writeLong(duration);
        out.writeLong(headStart);
        owner.write(out);
        use.write(out);
        out.writeInt(tasksPerNode);
    }

    public static JobSpec read(DataInput in) throws IOException {
        return new JobSpec(
                in.readInt(),
                in.readInt(),
                Amounts.read(in),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                Owner.read(in),
                Use.read(in),
                in.readInt());
    }

    public JobSpec withQueue(int other) {
        return new JobSpec(other, nodes, perNode, limit, duration, headStart, owner, use, tasksPerNode);
    }

    public JobSpec withNodes(int count) {
        return new JobSpec(queue, count, perNode, limit, duration, headStart, owner, use, tasksPerNode);
    }

    public JobSpec withLimit(long seconds) {
        return new JobSpec(queue, nodes, perNode, seconds, duration, headStart, owner, use, tasksPerNode);
    }

    public JobSpec withDuration(long seconds) {
        return seconds == duration
                ? this
                : new JobSpec(queue, nodes, perNode, limit, seconds, headStart, owner, use, tasksPerNode);
    }

    public JobSpec withHeadStart(long seconds) {
        return new JobSpec(queue, nodes, perNode, limit, duration, seconds, owner, use, tasksPerNode);
    }

    public JobSpec withOwner(Owner other) {
        return new JobSpec(queue, nodes, perNode, limit, duration, headStart, other, use, tasksPerNode);
    }

    public JobSpec withUse(Use shares) {
        return new JobSpec(queue, nodes, perNode, limit, duration, headStart, owner, shares, tasksPerNode);
    }

    public JobSpec withTasksPerNode(int count) {
        return new JobSpec(queue, nodes, perNode, limit, duration, headStart, owner, use, count);
    }

    private static double share(long part, long whole) {
        return whole == 0 ? 0 : (double) part / whole;
    }
}
