package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.PriorityQueue;
import org.batchdeck.simulator.Simulation;

/** What is going to happen, in order. It is plain data, so that a checkpoint can hold it. */
final class Agenda {
    enum Event {
        IMPULSE,
        INCIDENT,
        RELEASE,
        /** The user gives up on a job, unless it has started. */
        ABANDON,
        RESUME,
        REPAIR,
        /** A node comes up. */
        BOOT,
        /** A controller comes up. */
        RESTART,
        /** The earliest start of a submission has come. */
        BEGIN,
        PLANNING,
        MAINTENANCE
    }

    /** @param subject a simulated job's id, a submission's first id, a node, or a kind of incident */
    record Entry(long time, Event event, long subject) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            if (time != other.time) {
                return Long.compare(time, other.time);
            }
            return event != other.event ? event.compareTo(other.event) : Long.compare(subject, other.subject);
        }
    }

    private final PriorityQueue<Entry> entries = new PriorityQueue<>();

    void add(long time, Event event, long subject) {
        entries.add(new Entry(time, event, subject));
    }

    long next() {
        Entry first = entries.peek();
        return first == null ? Simulation.NEVER : first.time();
    }

    Entry take() {
        return entries.remove();
    }

    /** Forgets what someone has forestalled. */
    void drop(Event event, long subject) {
        entries.removeIf(entry -> entry.event() == event && entry.subject() == subject);
    }

    void clear() {
        entries.clear();
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(entries.size());
        for (Entry entry : entries.stream().sorted().toList()) {
            out.writeLong(entry.time());
            out.writeByte(entry.event().ordinal());
            out.writeLong(entry.subject());
        }
    }

    void read(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            add(in.readLong(), Event.values()[in.readByte()], in.readLong());
        }
    }
}
