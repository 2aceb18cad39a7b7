package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** How a job that has not ended is written and read. */
final class WrittenJob {
    private WrittenJob() {}

    static void write(DataOutput out, SimulatedJob job) throws IOException {
        out.writeLong(job.id);
        job.asked.write(out);
        out.writeLong(job.submit);
        boolean asAsked = job.spec.equals(job.asked);
        out.writeBoolean(asAsked);
        if (!asAsked) {
            job.spec.write(out);
        }
        out.writeByte(job.phase.ordinal());
        job.career.write(out);
        job.age.write(out);
        out.writeLong(job.eligible);
        out.writeLong(job.rank);
        out.writeLong(job.start);
        out.writeLong(job.ran);
        out.writeLong(job.resumed);
        out.writeBoolean(job.backfilled);
        out.writeInt(job.bypassed);
        out.writeLong(job.notBefore);
        out.writeBoolean(job.yielding);
        out.writeDouble(job.speed);
        out.writeDouble(job.pace);
        out.writeLong(job.overrun);
        out.writeByte(job.judged);
        out.writeLong(job.promised);
        out.writeBoolean(job.letDown);
        write(out, job.nodes);
        out.writeBoolean(job.slot != null);
        if (job.slot instanceof Timetable.Slot slot) {
            out.writeLong(slot.time());
            write(out, slot.nodes());
        }
    }

    static SimulatedJob read(DataInput in) throws IOException {
        SimulatedJob job = new SimulatedJob(in.readLong(), JobSpec.read(in), in.readLong());
        job.spec = in.readBoolean() ? job.asked : JobSpec.read(in);
        job.phase = SimulatedJob.Phase.values()[in.readByte()];
        job.career = Career.read(in);
        job.age.read(in);
        job.eligible = in.readLong();
        job.rank = in.readLong();
        job.start = in.readLong();
        job.ran = in.readLong();
        job.resumed = in.readLong();
        job.backfilled = in.readBoolean();
        job.bypassed = in.readInt();
        job.notBefore = in.readLong();
        job.yielding = in.readBoolean();
        job.speed = in.readDouble();
        job.pace = in.readDouble();
        job.overrun = in.readLong();
        job.judged = in.readByte();
        job.promised = in.readLong();
        job.letDown = in.readBoolean();
        job.nodes = readNodes(in);
        job.slot = in.readBoolean() ? new Timetable.Slot(in.readLong(), readNodes(in)) : null;
        return job;
    }

    private static void write(DataOutput out, int[] nodes) throws IOException {
        out.writeInt(nodes.length);
        for (int node : nodes) {
            out.writeInt(node);
        }
    }

    private static int[] readNodes(DataInput in) throws IOException {
        int[] nodes = new int[in.readInt()];
        for (int at = 0; at < nodes.length; at++) {
            nodes[at] = in.readInt();
        }
        return nodes;
    }
}
