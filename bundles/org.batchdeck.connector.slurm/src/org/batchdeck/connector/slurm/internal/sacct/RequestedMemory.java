package org.batchdeck.connector.slurm.internal.sacct;

import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.jspecify.annotations.Nullable;

/** ReqMem: for the whole job since Slurm 21.08, and before that for each core ({@code 4Gc}) or node ({@code 4Gn}). */
final class RequestedMemory {
    /** Old records mark "per core" in bit 31 of the megabytes, which newer releases print as part of the number. */
    private static final long PER_CORE_FLAG = (1L << 31) * Amounts.MIB;

    private RequestedMemory() {}

    /** For the whole job. Null for 0, which asks for all of a node's memory, however much that is. */
    static @Nullable Long bytes(String text, @Nullable Integer cores, @Nullable Integer nodes) {
        // Slurm 22.05 prints "not set" as a number of megabytes.
        if (Amounts.absent(text) || text.equals("18446744073709551616.00M")) {
            return null;
        }
        char per = text.charAt(text.length() - 1);
        boolean suffixed = per == 'c' || per == 'n' || per == '?';
        Long amount = Amounts.bytes(suffixed ? text.substring(0, text.length() - 1) : text, Amounts.MIB);
        if (amount == null || per == '?' || amount >= 2 * PER_CORE_FLAG) {
            return null;
        }
        boolean flagged = suffixed && amount >= PER_CORE_FLAG;
        Integer times = flagged || per == 'c' ? cores : per == 'n' ? nodes : Integer.valueOf(1);
        long total = times == null ? 0 : Math.round((double) times * (flagged ? amount - PER_CORE_FLAG : amount));
        return total == 0 ? null : total;
    }
}
