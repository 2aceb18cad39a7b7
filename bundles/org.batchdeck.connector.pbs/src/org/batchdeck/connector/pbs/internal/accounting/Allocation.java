package org.batchdeck.connector.pbs.internal.accounting;

import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongBiFunction;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Hosts;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/** What a job held: by exec_vnode if the record has it, else by exec_host, else by what it asked for. */
final class Allocation {
    private static final String VNODES = "exec_vnode";
    private static final String HOSTS = "exec_host";
    private static final String NODES = "Resource_List.nodes";

    private final Attributes record;
    private final Set<String> hosts = new LinkedHashSet<>();
    private long slots;
    private long askedNodes;
    private long askedCores;
    private long askedGpus;

    Allocation(Attributes record) {
        this.record = record;
        for (String chunk : chunks(HOSTS)) {
            int slash = chunk.indexOf('/');
            hosts.add(slash < 0 ? chunk : chunk.substring(0, slash));
            slots += slash < 0 ? 1 : slots(HOSTS, chunk.substring(slash + 1));
        }
        for (String chunk : chunks(NODES)) {
            // "2:ppn=8:gpus=1:feature#shared", where a host's name may stand for the count.
            int digits = Numbers.endOfDigits(chunk, 0);
            boolean counted = digits > 0 && (digits == chunk.length() || ":#".indexOf(chunk.charAt(digits)) >= 0);
            long nodes = counted ? Numbers.count(NODES, Numbers.digits(chunk, 0, digits)) : 1;
            askedNodes += nodes;
            askedCores += nodes * property(chunk, ":ppn=", 1);
            askedGpus += nodes * property(chunk, ":gpus=", 0);
        }
    }

    @Nullable
    String hosts() {
        return Hosts.list(hosts);
    }

    @Nullable
    Integer requestedCores() {
        return askedCores > 0 ? positive(NODES, askedCores) : first("ncpus", "procs");
    }

    Resources resources() {
        long vnodeCores = sum(":ncpus=", Attributes::whole);
        Integer cores = vnodeCores > 0
                ? positive(VNODES, vnodeCores)
                : record.has(HOSTS) ? Integer.valueOf(Numbers.count(HOSTS, slots)) : requestedCores();
        return new Resources(
                cores, positive(NODES, hosts.isEmpty() ? askedNodes : hosts.size()), gpus(), memory(cores));
    }

    private @Nullable Integer gpus() {
        long held = sum(":ngpus=", Attributes::whole);
        for (String chunk : chunks("exec_gpus")) {
            held += slots("exec_gpus", chunk.substring(chunk.indexOf('/') + 1));
        }
        Integer gpus = positive("ngpus", held > 0 ? held : askedGpus);
        gpus = gpus != null ? gpus : first("ngpus", "gpus");
        // exec_vnode lists all that was consumed, whereas on Torque a node's feature may stand for its GPUs.
        return gpus == null && record.has(VNODES) ? Integer.valueOf(0) : gpus;
    }

    private @Nullable Long memory(@Nullable Integer cores) {
        long held = sum(":mem=", Attributes::bytes);
        Long whole = held > 0 ? Long.valueOf(held) : record.bytes("Resource_List.mem");
        Long each = record.bytes("Resource_List.pmem");
        return whole != null || each == null || cores == null ? whole : Long.valueOf(Math.round((double) each * cores));
    }

    private @Nullable Integer first(String resource, String other) {
        Integer count = record.count("Resource_List." + resource);
        return count != null ? count : record.count("Resource_List." + other);
    }

    /** Over all of {@code (n1:ncpus=4:mem=1gb+n2:ncpus=4)+(n3:ncpus=8)}. */
    private long sum(String mark, ToLongBiFunction<String, String> amount) {
        String vnodes = Objects.requireNonNullElse(record.text(VNODES), "");
        long sum = 0;
        for (int at = vnodes.indexOf(mark), end; at >= 0; at = vnodes.indexOf(mark, end)) {
            end = at + mark.length();
            while (end < vnodes.length() && ":+)".indexOf(vnodes.charAt(end)) < 0) {
                end++;
            }
            sum += amount.applyAsLong(VNODES, vnodes.substring(at + mark.length(), end));
        }
        return sum;
    }

    private String[] chunks(String key) {
        String text = record.text(key);
        return text == null ? new String[0] : text.split("\\+", -1);
    }

    /** PBS Pro's {@code 0*13}, or Torque's {@code 3} and {@code 0-3,8}. */
    private static long slots(String key, String text) {
        int star = text.indexOf('*');
        if (star >= 0) {
            return Numbers.count(key, Attributes.whole(key, text.substring(star + 1)));
        }
        long slots = 0;
        for (String range : text.split(",", -1)) {
            int dash = range.indexOf('-');
            long first = Numbers.digits(range, 0, dash < 0 ? range.length() : dash);
            long last = Numbers.digits(range, dash + 1, range.length());
            if (first < 0 || last < first) {
                throw BadValue.not("a range of slots", text).in(key);
            }
            slots += last - first + 1;
        }
        return slots;
    }

    private static long property(String chunk, String mark, long otherwise) {
        int from = chunk.indexOf(mark) + mark.length();
        return from < mark.length()
                ? otherwise
                : Numbers.count(NODES, Numbers.digits(chunk, from, Numbers.endOfDigits(chunk, from)));
    }

    private static @Nullable Integer positive(String key, long count) {
        return count == 0 ? null : Integer.valueOf(Numbers.count(key, count));
    }
}
