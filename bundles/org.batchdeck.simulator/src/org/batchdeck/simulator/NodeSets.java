package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.BitSet;

/** Sets of nodes, which nobody changes once they are handed on. */
final class NodeSets {
    private NodeSets() {}

    static BitSet union(BitSet one, BitSet other) {
        if (other.isEmpty()) {
            return one;
        }
        BitSet both = (BitSet) one.clone();
        both.or(other);
        return both;
    }

    /** A queue's nodes, and those of every queue that competes with it, directly or through others. */
    static BitSet joined(BitSet own, BitSet[] queues) {
        BitSet pool = (BitSet) own.clone();
        int before;
        do {
            before = pool.cardinality();
            for (BitSet served : queues) {
                if (served.intersects(pool)) {
                    pool.or(served);
                }
            }
        } while (pool.cardinality() > before);
        return pool;
    }

    static void write(DataOutput out, BitSet nodes) throws IOException {
        byte[] bytes = nodes.toByteArray();
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static BitSet read(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return BitSet.valueOf(bytes);
    }
}
