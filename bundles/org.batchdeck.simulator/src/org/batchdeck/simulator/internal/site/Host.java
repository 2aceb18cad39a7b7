package org.batchdeck.simulator.internal.site;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.simulator.Amounts;

/** One of the demo's nodes. */
public record Host(
        String name, String rack, int slot, Amounts installed, List<DemoQueue> queues, List<String> features) {
    /** All 500, rack by rack. */
    static List<Host> all() {
        Amounts standard = new Amounts(64, 256L << 30, 0);
        List<String> fabric = List.of("x86_64", "infiniband");
        List<String> scratch = List.of("x86_64", "nvme");
        List<Host> hosts = new ArrayList<>();
        fill(hosts, 1, 6, 36, standard, List.of(DemoQueue.COMPUTE), fabric);
        fill(hosts, 7, 9, 36, standard, List.of(DemoQueue.COMPUTE, DemoQueue.LONG), fabric);
        fill(hosts, 10, 12, 34, standard, List.of(DemoQueue.SHARED), scratch);
        fill(hosts, 13, 13, 6, new Amounts(32, 128L << 30, 0), List.of(DemoQueue.SHORT), scratch);
        fill(
                hosts,
                14,
                14,
                20,
                new Amounts(96, 2048L << 30, 0),
                List.of(DemoQueue.BIGMEM),
                List.of("x86_64", "bigmem"));
        fill(hosts, 15, 16, 16, new Amounts(32, 512L << 30, 4), List.of(DemoQueue.GPU), List.of("x86_64", "a100"));
        fill(hosts, 17, 17, 16, new Amounts(32, 768L << 30, 4), List.of(DemoQueue.GPU), List.of("x86_64", "h100"));
        return List.copyOf(hosts);
    }

    private static void fill(
            List<Host> hosts,
            int firstRack,
            int lastRack,
            int slots,
            Amounts each,
            List<DemoQueue> queues,
            List<String> features) {
        for (int number = firstRack; number <= lastRack; number++) {
            String rack = numbered("r", number);
            for (int slot = 1; slot <= slots; slot++) {
                hosts.add(new Host(numbered(rack + "n", slot), rack, slot, each, queues, features));
            }
        }
    }

    static String numbered(String stem, int number) {
        return stem + (number < 10 ? "0" : "") + number;
    }
}
