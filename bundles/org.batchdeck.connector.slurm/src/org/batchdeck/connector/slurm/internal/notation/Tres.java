package org.batchdeck.connector.slurm.internal.notation;

import java.util.Objects;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/** Slurm's lists of trackable resources: {@code cpu=4,gres/gpu:a100=2,gres/gpu=2,mem=8G,node=1}. */
public final class Tres {
    public static final Resources UNKNOWN = new Resources(null, null, null, null);

    private static final String GPU = "gres/gpu";
    private static final String BILLING = "billing=";

    private Tres() {}

    /** A list that names no GPU has none. Memory of 0 means that Slurm does not track it, so it is unknown. */
    public static Resources parse(String list) {
        if (Amounts.absent(list)) {
            return UNKNOWN;
        }
        Integer cores = null;
        Integer nodes = null;
        Integer gpus = null;
        int typedGpus = 0;
        Long memory = null;
        for (int from = 0, to; from <= list.length(); from = to + 1) {
            int comma = list.indexOf(',', from);
            to = comma < 0 ? list.length() : comma;
            int equals = list.indexOf('=', from);
            if (equals <= from || equals >= to - 1) {
                throw BadValue.not("a list of resources, such as cpu=4,mem=8G", list);
            }
            if (list.startsWith("cpu=", from)) {
                cores = Amounts.count(list.substring(equals + 1, to));
            } else if (list.startsWith("node=", from)) {
                nodes = Amounts.count(list.substring(equals + 1, to));
            } else if (list.startsWith("mem=", from)) {
                memory = Amounts.bytes(list.substring(equals + 1, to), Amounts.MIB);
            } else if (list.startsWith(GPU + "=", from)) {
                gpus = Amounts.count(list.substring(equals + 1, to));
            } else if (list.startsWith(GPU + ":", from)) {
                typedGpus += Objects.requireNonNullElse(Amounts.count(list.substring(equals + 1, to)), 0);
            }
        }
        return new Resources(
                cores, nodes, gpus == null ? typedGpus : gpus, memory == null || memory == 0 ? null : memory);
    }

    /** The units that a list is billed as; unknown if it names none. */
    public static @Nullable Long billing(String list) {
        int at = list.startsWith(BILLING) ? -1 : list.indexOf("," + BILLING);
        if (at < 0 && !list.startsWith(BILLING)) {
            return null;
        }
        int from = at + 1 + BILLING.length();
        int to = from;
        while (to < list.length() && list.charAt(to) >= '0' && list.charAt(to) <= '9') {
            to++;
        }
        return to > from && to - from <= 15 && (to == list.length() || list.charAt(to) == ',')
                ? Long.valueOf(Long.parseLong(list, from, to, 10))
                : null;
    }
}
