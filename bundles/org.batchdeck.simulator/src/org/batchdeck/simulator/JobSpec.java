package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * What a job asks for, and how long it would run.
 *
 * @param limit the wall time it asks for: all that the scheduler knows, and where the job is cut off
 * @param duration how long it runs if nothing stops it
 * @param headStart seconds of waiting that it is credited with by {@link Priority#AGE}
 */
public record JobSpec(int queue, int nodes, Amounts perNode, long limit, long duration, long headStart) {
    public JobSpec {
        if (nodes < 1 || perNode.cores() < 1 || limit < 1 || duration < 0) {
            throw new IllegalArgumentException("A job needs a node, a core, a limit and a duration.");
        }
    }

    public int cores() {
        return nodes * perNode.cores();
    }

    public void write(DataOutput out) throws IOException {
        out.writeInt(queue);
        out.writeInt(nodes);
        out.writeInt(perNode.cores());
        out.writeLong(perNode.memoryBytes());
        out.writeInt(perNode.gpus());
        out.writeLong(limit);
        out.writeLong(duration);
        out.writeLong(headStart);
    }

    public static JobSpec read(DataInput in) throws IOException {
        return new JobSpec(
                in.readInt(),
                in.readInt(),
                new Amounts(in.readInt(), in.readLong(), in.readInt()),
                in.readLong(),
                in.readLong(),
                in.readLong());
    }

    public JobSpec withNodes(int count) {
        return new JobSpec(queue, count, perNode, limit, duration, headStart);
    }

    public JobSpec withHeadStart(long seconds) {
        return new JobSpec(queue, nodes, perNode, limit, duration, seconds);
    }

    JobSpec withDuration(long seconds) {
        return seconds == duration ? this : new JobSpec(queue, nodes, perNode, limit, seconds, headStart);
    }
}
