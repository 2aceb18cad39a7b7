package org.batchdeck.simulator;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The nodes of one pool: what is free on them, which are in service, and where a job could go. */
final class Nodes {
    private final BitSet members;
    private final BitSet[] ofQueue;
    private final Room free;
    private final BitSet closed;
    private final BitSet[] tiers;
    /** In service, with a free core. On a busy machine these are few, and no other node is looked at. */
    private final BitSet vacant = new BitSet();

    private final int[] chosen;
    private int vacantCores;

    /** @param closed the machine's nodes that are out of service */
    Nodes(Machine machine, BitSet members, BitSet closed) {
        this.members = members;
        this.closed = closed;
        tiers = machine.tiers(members);
        ofQueue = new BitSet[machine.queues().size()];
        Arrays.setAll(ofQueue, machine::nodesOf);
        free = new Room(machine);
        chosen = new int[members.cardinality()];
        members.stream().forEach(this::count);
    }

    boolean has(int node) {
        return members.get(node);
    }

    /** The free cores of the nodes in service. */
    int vacantCores() {
        return vacantCores;
    }

    private boolean inService(int node) {
        return !closed.get(node);
    }

    /** After it has gone into service, or out. */
    void recount(int node) {
        discount(node);
        count(node);
    }

    boolean serves(int node, int queue) {
        return ofQueue[queue].get(node) && inService(node);
    }

    /** The lightest nodes that have room for the job and that the reservation can do without; null if they are too few. */
    int @Nullable [] find(JobSpec job, BitSet barred, @Nullable Reservation respected) {
        int spare = respected == null ? 0 : respected.spareNodes();
        int found = 0;
        BitSet allowed = ofQueue[job.queue()];
        for (BitSet tier : tiers) {
            for (int node = vacant.nextSetBit(0); node >= 0; node = vacant.nextSetBit(node + 1)) {
                if (free.fits(node, job.perNode())
                        && !barred.get(node)
                        && allowed.get(node)
                        && tier.get(node)
                        && (respected == null || !respected.loses(node, job.perNode()) || spare-- > 0)) {
                    chosen[found++] = node;
                    if (found == job.nodes()) {
                        return Arrays.copyOf(chosen, found);
                    }
                }
            }
        }
        return null;
    }

    /** How many nodes have room for their share of the job now. */
    int fitting(JobSpec job, BitSet barred) {
        int count = 0;
        for (int node = vacant.nextSetBit(0); node >= 0; node = vacant.nextSetBit(node + 1)) {
            if (free.fits(node, job.perNode()) && ofQueue[job.queue()].get(node) && !barred.get(node)) {
                count++;
            }
        }
        return count;
    }

    void copyFreeTo(Room room) {
        room.copy(free, Math.max(0, members.nextSetBit(0)), members.length());
    }

    void take(SimulatedJob job) {
        for (int node : job.nodes) {
            discount(node);
            free.take(node, job.spec.perNode());
            count(node);
        }
    }

    void give(SimulatedJob job) {
        for (int node : job.nodes) {
            discount(node);
            free.give(node, job.spec.perNode());
            count(node);
        }
    }

    private void discount(int node) {
        if (vacant.get(node)) {
            vacantCores -= free.cores(node);
        }
    }

    private void count(int node) {
        boolean isVacant = free.cores(node) > 0 && inService(node);
        vacant.set(node, isVacant);
        if (isVacant) {
            vacantCores += free.cores(node);
        }
    }
}
