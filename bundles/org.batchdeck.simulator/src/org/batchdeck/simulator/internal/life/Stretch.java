package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Where the latest part of a resized attempt began, and what the attempt had used by then.
 *
 * @param master the node that runs its script, which it keeps
 * @param nodeSeconds its nodes, summed over its run time
 * @param memorySeconds the same, weighted by the share of their memory in use
 * @param peakMemory the most that it had in use, in nodes' worth
 */
public record Stretch(
        long since, int master, long runSeconds, long nodeSeconds, double memorySeconds, double peakMemory) {
    void write(DataOutput out) throws IOException {
        out.writeLong(since);
        out.writeInt(master);
        out.writeLong(runSeconds);
        out.writeLong(nodeSeconds);
        out.writeDouble(memorySeconds);
        out.writeDouble(peakMemory);
    }

    static Stretch read(DataInput in) throws IOException {
        return new Stretch(in.readLong(), in.readInt(), in.readLong(), in.readLong(), in.readDouble(), in.readDouble());
    }
}
