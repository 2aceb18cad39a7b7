package org.batchdeck.simulator.priority;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.policy.FairShareSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.PrioritySettings;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.setting.ValueForm;

/** The meters of all credentials. As in a real scheduler, usage counts from the end of the tick in which it fell. */
final class Usage {
    private static final long SHORTEST_TICK = 60;
    private static final String TOTAL = "";

    final Windows windows;
    private final long tick;
    /** Of the half-life, for each second. */
    private final double fading;

    private final Map<String, Meter> byKey = new HashMap<>();
    private final List<Meter> meters = new ArrayList<>();
    /** The end of the last tick, and of the present one. */
    private long counted;

    private long due;
    /** The latest time that it has heard of. */
    private long clock;
    /** Whether the rates are those that were read, which hold until the running jobs are told of again. */
    private boolean stale;

    Usage(PolicyModel policy, long now) {
        windows = Windows.of(policy);
        tick = Math.max(SHORTEST_TICK, (long) policy.number(PrioritySettings.PERIOD, 0));
        fading = policy.text(FairShareSettings.NEVER_FADES).equals(ValueForm.YES)
                ? 0
                : StrictMath.log(2) / Math.max(1, policy.number(FairShareSettings.HALF_LIFE, 0));
        begin(now, now);
    }

    /** Names the meter of a user's place in an account. */
    static String key(String user, String account) {
        return "seat " + account + "\n" + user;
    }

    Meter total() {
        return meter(TOTAL);
    }

    Meter meter(Ref holder) {
        return meter(holder.words());
    }

    Meter meter(String key) {
        Meter meter = byKey.get(key);
        return meter == null ? put(key, new Meter(windows.depth())) : meter;
    }

    /** Changes whenever more has been counted. */
    long counted() {
        return counted;
    }

    /** Counts each tick that has ended by now, one by one, so that the result is the same in whatever steps time passes. */
    void advance(long now) {
        clock = Math.max(clock, now);
        while (due <= now) {
            double exponent = fading * (due - counted);
            double kept = StrictMath.exp(-exponent);
            double keptOfNew = exponent == 0 ? 1 : -StrictMath.expm1(-exponent) / exponent;
            boolean opens = Math.floorMod(due, windows.length()) == 0;
            for (Meter meter : meters) {
                meter.tick(due, kept, keptOfNew);
                if (opens) {
                    meter.openWindow(windows.decay());
                }
            }
            begin(due, clock);
        }
        if (stale) {
            stale = false;
            for (Meter meter : meters) {
                meter.halt(now);
            }
        }
    }

    /** Begins with what a scheduler has counted. It does not say how much each window holds, so all are taken to hold as much. */
    void preset(List<Share> shares, int cores) {
        double whole = 0;
        double top = 0;
        double largest = 0;
        for (Share one : shares) {
            if (one.coreSeconds() instanceof Double used) {
                boolean inTree = one.holder().kind().equals(Credential.ACCOUNT)
                        || one.holder().kind().equals(Credential.USER);
                top += inTree && Objects.requireNonNullElse(one.account(), "").isEmpty() ? used : 0;
                if (one.usage() instanceof Double fraction && fraction > largest) {
                    largest = fraction;
                    whole = used / fraction;
                }
            }
        }
        whole = Math.max(whole, top);
        if (whole == 0 && shares.stream().anyMatch(one -> one.usage() instanceof Double fraction && fraction > 0)) {
            whole = (double) cores * windows.length() * windows.weights();
        }
        add(total(), whole, List.of(), whole);
        for (Share one : shares) {
            // Schedulers print whole seconds and a fraction of six places: whichever is finer counts.
            double used = one.coreSeconds() instanceof Double known && (whole > 1e6 || one.usage() == null)
                    ? known
                    : whole * Objects.requireNonNullElse(one.usage(), 0.0);
            add(meter(one.holder()), used, one.windows(), whole);
            if (one.holder().kind().equals(Credential.USER)) {
                add(
                        meter(key(one.holder().name(), Objects.requireNonNullElse(one.account(), ""))),
                        used,
                        one.windows(),
                        whole);
            }
        }
    }

    /** Goes on from another's usage, without its running jobs. */
    void carry(Usage earlier, long now) {
        earlier.advance(now);
        for (Map.Entry<String, Meter> entry : earlier.byKey.entrySet()) {
            put(entry.getKey(), entry.getValue().carried(earlier.windows, windows, now));
        }
        if (earlier.tick == tick && earlier.windows.length() == windows.length()) {
            begin(earlier.counted, now);
        }
    }

    /** A meter's fraction of each window, newest first. */
    List<Double> fractions(Meter meter) {
        double[] totals = total().windows;
        return IntStream.range(0, totals.length)
                .mapToObj(age -> totals[age] == 0 ? 0 : meter.windows[age] / totals[age])
                .toList();
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(counted);
        out.writeLong(clock);
        Map<String, Meter> used = new TreeMap<>();
        for (Map.Entry<String, Meter> entry : byKey.entrySet()) {
            if (!entry.getValue().isBlank()) {
                used.put(entry.getKey(), entry.getValue());
            }
        }
        out.writeInt(used.size());
        for (Map.Entry<String, Meter> entry : used.entrySet()) {
            out.writeUTF(entry.getKey());
            entry.getValue().write(out, clock);
        }
    }

    void read(DataInput in) throws IOException {
        begin(in.readLong(), in.readLong());
        byKey.clear();
        meters.clear();
        for (int left = in.readInt(); left > 0; left--) {
            put(in.readUTF(), Meter.read(in, windows.depth(), clock)).weigh(windows.decay());
        }
        stale = true;
    }

    private void add(Meter meter, double used, List<Double> fractions, double whole) {
        meter.faded += used;
        for (int age = 0; age < windows.depth(); age++) {
            meter.windows[age] += (age < fractions.size() ? fractions.get(age) * whole : used) / windows.weights();
        }
        meter.weigh(windows.decay());
    }

    private Meter put(String key, Meter meter) {
        byKey.put(key, meter);
        meters.add(meter);
        return meter;
    }

    /** A tick also ends with each window. */
    private void begin(long from, long now) {
        counted = from;
        clock = now;
        due = Math.min((Math.floorDiv(from, tick) + 1) * tick, windows.start(-1, from));
    }
}
