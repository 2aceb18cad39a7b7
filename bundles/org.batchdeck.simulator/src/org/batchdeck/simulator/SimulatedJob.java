package org.batchdeck.simulator;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt of a job in a {@link Simulation}, which alone changes it. To requeue is to stop and submit again. */
public final class SimulatedJob {
    /** Where it is in its life. */
    public enum Phase {
        /** It may not start until it is released. */
        HELD,
        WAITING,
        RUNNING,
        /** Its clock stands still. It keeps its nodes, though not their cores if it {@linkplain #yields yields}. */
        SUSPENDED,
        ENDED
    }

    private static final int[] NOWHERE = {};

    final long id;
    final long submit;
    int cores;
    JobSpec spec;
    Phase phase = Phase.HELD;
    long eligible = Simulation.NEVER;
    long rank;
    long start = Simulation.NEVER;
    long end = Simulation.NEVER;
    /** Seconds run before {@link #resumed}, the moment at which its clock last started. */
    long ran;

    long resumed;
    boolean backfilled;
    int bypassed;
    int[] nodes = NOWHERE;

    /** As it was submitted or altered, before the policy shaped it and its nodes gave it a duration. */
    JobSpec asked;

    Career career;
    final Age age = new Age();
    /** Until when it is deferred, or stays suspended. */
    long notBefore = Long.MIN_VALUE;

    boolean yielding;
    double speed = 1;
    /** What its limit is divided by. */
    double pace = 1;

    long overrun;
    /** A bit for each resource whose violation has been dealt with. */
    int judged;
    /** The reservation that it keeps. */
    Timetable.@Nullable Slot slot;
    /** The start that it was last promised, and whether a failure has put that out of reach. */
    long promised = Simulation.NEVER;

    boolean letDown;

    @Nullable
    Sanction endedBy;

    // These follow from the rest and the policy, and are not written.
    Claim need = Claim.NOTHING;
    Claim held = Claim.NOTHING;
    /** The longest that it could keep the nodes that it waits for. */
    long span;

    long asideUntil = Long.MIN_VALUE;
    Refusals.@Nullable Shape shape;

    private @Nullable Object attachment;

    SimulatedJob(long id, JobSpec spec, long submit) {
        this.id = id;
        this.spec = spec;
        this.submit = submit;
        asked = spec;
        career = new Career(submit);
    }

    /** Rises in the order of submission. */
    public long id() {
        return id;
    }

    /** Keeps the scenario's own record of it at hand, which a scheduling pass asks for very often. It is not written. */
    public void attach(Object record) {
        attachment = record;
    }

    public @Nullable Object attachment() {
        return attachment;
    }

    public JobSpec spec() {
        return spec;
    }

    public Phase phase() {
        return phase;
    }

    public long submit() {
        return submit;
    }

    /** When it was last released; {@link Simulation#NEVER} while it is held. */
    public long eligible() {
        return eligible;
    }

    /** {@link Simulation#NEVER} until it starts. */
    public long start() {
        return start;
    }

    /** {@link Simulation#NEVER} until it ends. */
    public long end() {
        return end;
    }

    /** Of a running job: since when it has run without a break, on the nodes that it has now. */
    public long resumed() {
        return resumed;
    }

    public boolean started() {
        return start != Simulation.NEVER;
    }

    /** Whether it started ahead of a job that held a reservation. */
    public boolean backfilled() {
        return backfilled;
    }

    /** How often backfill started a job that it outranked, if its {@linkplain Priority#countsBypasses priority asks}. */
    public int bypassed() {
        return bypassed;
    }

    /** The seconds of waiting that count for its priority. */
    public long waited(long now) {
        return age.at(Math.min(now, start), submit, eligible);
    }

    /** When the job's first attempt was submitted. */
    public long firstSubmit() {
        return career.firstSubmit;
    }

    /** How often the job has started, in this attempt and those before. */
    public int starts() {
        return career.starts;
    }

    /** How often it has been preempted, likewise. */
    public int preemptions() {
        return career.preemptions;
    }

    /** Whether a policy has suspended it. Others may then have its cores, and it goes on by itself. */
    public boolean yields() {
        return yielding;
    }

    /** What ended it, if a policy did. */
    public Optional<Sanction> endedBy() {
        return Optional.ofNullable(endedBy);
    }

    /** That of the slowest node that it started on. */
    public double speed() {
        return speed;
    }

    /** How long it may run with such a limit, under the policy that it started under. */
    public long allowance(long limit) {
        return scaled(limit, pace) + overrun;
    }

    /** The nodes that it has or had, in rising order; none before it starts. */
    public int[] nodes() {
        return nodes.clone();
    }

    public int firstNode() {
        return nodes[0];
    }

    public boolean has(int node) {
        return Arrays.binarySearch(nodes, node) >= 0;
    }

    /** How many of these nodes it has. */
    public int countAmong(BitSet some) {
        int count = 0;
        for (int node : nodes) {
            count += some.get(node) ? 1 : 0;
        }
        return count;
    }

    /** Its run time so far, without suspension. */
    public long runSeconds(long now) {
        return phase == Phase.RUNNING ? ran + now - resumed : ran;
    }

    /** When it will end, if it runs on undisturbed. */
    long finish() {
        return resumed - ran + Math.min(spec.duration(), allowance(spec.limit()));
    }

    /** When the scheduler can count on its nodes. */
    long deadline() {
        return resumed - ran + allowance(spec.limit());
    }

    boolean isAside() {
        return asideUntil != Long.MIN_VALUE;
    }

    void forgetPromise() {
        slot = null;
        promised = Simulation.NEVER;
        letDown = false;
    }

    static long scaled(long seconds, double speed) {
        return speed == 1 ? seconds : (long) Math.ceil(seconds / speed);
    }
}
