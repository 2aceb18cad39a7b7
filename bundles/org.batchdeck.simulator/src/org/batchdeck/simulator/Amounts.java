package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** What one node has, or what a job takes on each of its nodes. Swap and disk count in priorities, but are not allocated. */
public record Amounts(int cores, long memoryBytes, int gpus, long swapBytes, long diskBytes) {
    public Amounts {
        if (cores < 0 || memoryBytes < 0 || gpus < 0 || swapBytes < 0 || diskBytes < 0) {
            throw new IllegalArgumentException("An amount cannot be negative.");
        }
    }

    public Amounts(int cores, long memoryBytes, int gpus) {
        this(cores, memoryBytes, gpus, 0, 0);
    }

    boolean covers(Amounts wanted) {
        return cores >= wanted.cores && memoryBytes >= wanted.memoryBytes && gpus >= wanted.gpus;
    }

    Amounts plus(Amounts more) {
        return new Amounts(
                cores + more.cores,
                memoryBytes + more.memoryBytes,
                gpus + more.gpus,
                swapBytes + more.swapBytes,
                diskBytes + more.diskBytes);
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(cores);
        out.writeLong(memoryBytes);
        out.writeInt(gpus);
        out.writeLong(swapBytes);
        out.writeLong(diskBytes);
    }

    static Amounts read(DataInput in) throws IOException {
        return new Amounts(in.readInt(), in.readLong(), in.readInt(), in.readLong(), in.readLong());
    }
}
