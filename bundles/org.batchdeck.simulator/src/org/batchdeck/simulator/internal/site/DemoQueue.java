package org.batchdeck.simulator.internal.site;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.setting.Settings;

/**
 * One of the demo's queues, with how its users press on it. What orders can change is in its {@link Terms}.
 *
 * @param index its place in the machine
 * @param usualSeconds the longest time limit that the demo's own users ask for
 */
public record DemoQueue(int index, String word, long usualSeconds, double quietPressure, double busyPressure) {
    private static final long HOUR = 3600;

    public static final DemoQueue COMPUTE = new DemoQueue(0, "compute", 48 * HOUR, 0.76, 1.0);
    public static final DemoQueue LONG = new DemoQueue(1, "long", 96 * HOUR, 0.80, 1.05);
    static final DemoQueue SHARED = new DemoQueue(2, "shared", 72 * HOUR, 0.92, 1.5);
    /** Tests and pipeline steps, which come however full it is. */
    public static final DemoQueue SHORT = new DemoQueue(3, "short", HOUR, 4, 4);

    static final DemoQueue BIGMEM = new DemoQueue(4, "bigmem", 72 * HOUR, 0.85, 1.6);
    static final DemoQueue GPU = new DemoQueue(5, "gpu", 48 * HOUR, 1.4, 1.9);
    /** Those that the demo begins with. Its users know no others. */
    public static final List<DemoQueue> FIRST = List.of(COMPUTE, LONG, SHARED, SHORT, BIGMEM, GPU);

    /** The demand, as a share of its cores, at which users stop adding to it. Bustle is 0 at night, 1 at the peak. */
    public double tolerance(double bustle) {
        return quietPressure + (busyPressure - quietPressure) * bustle;
    }

    /** As the demo begins. */
    Settings<QueueSetting> firstSettings() {
        Map<QueueSetting, String> values = new EnumMap<>(Map.of(
                QueueSetting.LIMIT, Long.toString(usualSeconds), QueueSetting.DEFAULT_LIMIT, Long.toString(HOUR)));
        values.putAll(
                switch (word) {
                    case "long" -> Map.of(QueueSetting.ACCOUNTS, "astronomy,chemistry,materials");
                    case "short" -> Map.of(QueueSetting.DENIED_QOS, "long");
                    case "bigmem" -> Map.of(QueueSetting.GROUPS, "astro,bio,chem,econ,eng");
                    case "gpu" -> Map.of(QueueSetting.DENIED_ACCOUNTS, "economics");
                    default -> Map.<QueueSetting, String>of();
                });
        return new Settings<>(values);
    }
}
