package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The shares of what it asked for that a job really uses while it runs. More than 1 is a violation. */
public record Use(double cpu, double memory, double swap, double disk) {
    public static final Use FULL = new Use(1, 1);

    public Use {
        if (!(cpu >= 0 && memory >= 0 && swap >= 0 && disk >= 0)) {
            throw new IllegalArgumentException("A share is a number from 0 up.");
        }
    }

    public Use(double cpu, double memory) {
        this(cpu, memory, 1, 1);
    }

    void write(DataOutput out) throws IOException {
        out.writeDouble(cpu);
        out.writeDouble(memory);
        out.writeDouble(swap);
        out.writeDouble(disk);
    }

    static Use read(DataInput in) throws IOException {
        return new Use(in.readDouble(), in.readDouble(), in.readDouble(), in.readDouble());
    }
}
