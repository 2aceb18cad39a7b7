package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.simulator.Simulation;
import org.jspecify.annotations.Nullable;

/** How one node is, apart from its jobs. */
public final class Condition {
    final Set<Mark> marks = EnumSet.noneOf(Mark.class);
    /** It is off or starting. */
    boolean dark;
    /** The mark that the demo's own operators will lift. */
    @Nullable
    Mark inRepair;

    String reason = "";
    String withdrawnBy = "";
    long withdrawn;
    long booted;
    long lastBusy;

    Condition(long booted) {
        this.booted = booted;
        lastBusy = Simulation.NEVER;
    }

    public Set<Mark> marks() {
        return Collections.unmodifiableSet(marks);
    }

    /** Whether it runs and answers. */
    public boolean answers() {
        return !dark && !marks.contains(Mark.NOT_RESPONDING);
    }

    public boolean inService() {
        return !dark && marks.isEmpty();
    }

    public @Nullable String reason() {
        return reason.isEmpty() ? null : reason;
    }

    public NodeDetails.Times times() {
        boolean out = isWithdrawn();
        return new NodeDetails.Times(
                answers() ? Instant.ofEpochSecond(booted) : null,
                lastBusy == Simulation.NEVER ? null : Instant.ofEpochSecond(lastBusy),
                out ? Instant.ofEpochSecond(withdrawn) : null,
                out ? withdrawnBy : null);
    }

    boolean isWithdrawn() {
        return marks.contains(Mark.DRAIN) || marks.contains(Mark.MARKED_DOWN);
    }

    void write(DataOutput out) throws IOException {
        for (Mark mark : Mark.values()) {
            out.writeBoolean(marks.contains(mark));
        }
        out.writeBoolean(dark);
        out.writeByte(inRepair == null ? -1 : inRepair.ordinal());
        out.writeUTF(reason);
        out.writeUTF(withdrawnBy);
        out.writeLong(withdrawn);
        out.writeLong(booted);
        out.writeLong(lastBusy);
    }

    void read(DataInput in) throws IOException {
        for (Mark mark : Mark.values()) {
            if (in.readBoolean()) {
                marks.add(mark);
            }
        }
        dark = in.readBoolean();
        int repair = in.readByte();
        inRepair = repair < 0 ? null : Mark.values()[repair];
        reason = in.readUTF();
        withdrawnBy = in.readUTF();
        withdrawn = in.readLong();
        booted = in.readLong();
        lastBusy = in.readLong();
    }
}
