package org.batchdeck.workload.internal.sizing;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.workload.internal.site.Prices;
import org.jspecify.annotations.Nullable;

/** One run of a trace under a policy. A job that has fewer cores than it used takes longer for the same work. */
final class Replay {
    private static final int MOST_MOVES = 100_000;
    private static final double ROUNDING = 1e-6;
    private static final double HOUR = 3600;

    /** @param at seconds since the start, pauses included */
    record Move(double at, Size to, String reason) {}

    /** Hears of each stretch of the replayed run. */
    interface Listener {
        Listener NONE = (from, to, size, cores, memoryBytes) -> {};

        void ran(double from, double to, Size size, double cores, double memoryBytes);
    }

    /** @param cost null if a size has no price */
    record Totals(
            double seconds,
            double coreSeconds,
            double memoryGibHours,
            @Nullable Double cost,
            List<Move> moves) {
        /** Of a job that keeps its size. */
        static Totals of(Size size, @Nullable Double price, double seconds) {
            return new Totals(
                    seconds,
                    size.cores() * seconds,
                    size.memoryBytes() / Prices.GIB * seconds / HOUR,
                    price == null ? null : price * seconds / HOUR,
                    List.of());
        }
    }

    private final Size asked;
    private final SizingPolicy policy;
    private final Market market;
    private final Listener listener;
    private final Timer cpu;
    private final Timer memory;
    private final List<Move> moves = new ArrayList<>();
    private Size size;
    private double now;
    private double coreSeconds;
    private double byteSeconds;
    private double cost;

    private Replay(Size asked, SizingPolicy policy, Market market, Listener listener) {
        this.asked = asked;
        this.policy = policy;
        this.market = market;
        this.listener = listener;
        cpu = new Timer(policy.cpu());
        memory = new Timer(policy.memory());
        size = market.fit(
                        policy.cpu().limited(asked.cores()),
                        asked.memoryBytes() == 0 ? 0 : policy.memory().limited(asked.memoryBytes()),
                        policy)
                .orElseThrow(() ->
                        Fault.badInput("No machine type within the limits holds the job's " + asked.words() + "."));
    }

    /** @throws Fault as bad input, when the job's memory fits no size that is allowed */
    static Totals run(Trace trace, Size asked, SizingPolicy policy, Market market, Listener listener) {
        return new Replay(asked, policy, market, listener).run(trace);
    }

    private Totals run(Trace trace) {
        double[] cores = trace.line(JobGauge.CPU);
        double[] bytes = trace.line(JobGauge.MEMORY);
        double[] swap = trace.line(JobGauge.SWAP);
        boolean swapped = false;
        for (int at = 0; at < trace.stretches(); at++) {
            double used = asked.memoryBytes() == 0 ? Double.NaN : bytes[at];
            if (used > size.memoryBytes() && !grow(used, "Memory outgrew its size")) {
                throw Fault.badInput("The job used " + Sizes.format(Math.round(used))
                        + " of memory, which no size within the limits holds.");
            }
            if (policy.onSwap() && !swapped && swap[at] > 0 && !Double.isNaN(used)) {
                swapped = true;
                grow(used + swap[at], "First use of swap");
            }
            work(trace.seconds(at), Math.min(cores[at], asked.cores()), used, at == trace.stretches() - 1);
        }
        return new Totals(
                now,
                coreSeconds,
                byteSeconds / Prices.GIB / HOUR,
                Double.isNaN(cost) ? null : cost,
                List.copyOf(moves));
    }

    private void work(double seconds, double cores, double bytes, boolean last) {
        cpu.wake();
        memory.wake();
        double left = seconds;
        while (left > ROUNDING) {
            cpu.see(cores, size.cores());
            memory.see(bytes, size.memoryBytes());
            double slowdown = cores > size.cores() ? cores / size.cores() : 1;
            double time = Math.max(0, Math.min(left * slowdown, Math.min(cpu.left(), memory.left())));
            hold(time, cores / slowdown, bytes);
            cpu.pass(time);
            memory.pass(time);
            left -= time / slowdown;
            if ((cpu.isDue() || memory.isDue()) && (left > ROUNDING || !last)) {
                resize();
            }
        }
    }

    private void resize() {
        boolean coupled = market instanceof Market.Types;
        boolean grows = cpu.grows() || memory.grows();
        Size next = market.fit(cpu.wanted(size.cores(), coupled), memory.wanted(size.memoryBytes(), coupled), policy)
                // Where no type is a whole step larger, any larger one is better than none.
                .or(() -> grows
                        ? market.fit(
                                size.cores() + (cpu.grows() ? 1 : 0),
                                size.memoryBytes() + (memory.grows() ? 1 : 0),
                                policy)
                        : Optional.empty())
                .orElse(size);
        if (next.equals(size)) {
            cpu.restIfDue();
            memory.restIfDue();
        } else {
            String ofCpu = cpu.isDue() && (coupled || next.cores() != size.cores())
                    ? (cpu.grows() ? "CPU high" : "CPU low")
                    : "";
            String ofMemory = memory.isDue() && (coupled || next.memoryBytes() != size.memoryBytes())
                    ? (memory.grows() ? "Memory high" : "Memory low")
                    : "";
            move(
                    next,
                    ofCpu.isEmpty() || ofMemory.isEmpty()
                            ? ofCpu + ofMemory
                            : ofCpu + ", " + ofMemory.toLowerCase(Locale.ROOT));
        }
    }

    /** At once, and whether the job then has this much memory. */
    private boolean grow(double bytes, String reason) {
        long cores = cpu.wanted(size.cores(), market instanceof Market.Types);
        market.fit(cores, policy.memory().grown(size.memoryBytes(), bytes), policy)
                .or(() -> market.fit(1, Math.max(size.memoryBytes(), (long) Math.ceil(bytes)), policy))
                .filter(next -> next.memoryBytes() > size.memoryBytes())
                .ifPresent(next -> move(next, reason));
        return size.memoryBytes() >= bytes;
    }

    private void move(Size next, String reason) {
        if (moves.size() == MOST_MOVES) {
            throw Fault.badInput("With these settings the job moves more than " + Words.count(MOST_MOVES, "time")
                    + "; set the ratios further apart.");
        }
        moves.add(new Move(now, next, reason));
        size = next;
        hold((double) policy.pause(), Double.NaN, Double.NaN);
        cpu.restart();
        memory.restart();
    }

    private void hold(double time, double cores, double bytes) {
        if (time > 0) {
            listener.ran(now, now + time, size, cores, bytes);
            now += time;
            coreSeconds += size.cores() * time;
            byteSeconds += size.memoryBytes() * time;
            cost += Objects.requireNonNullElse(size.price(), Double.NaN) * time / HOUR;
        }
    }
}
