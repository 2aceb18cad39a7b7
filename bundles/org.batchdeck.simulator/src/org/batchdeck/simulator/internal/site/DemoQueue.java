package org.batchdeck.simulator.internal.site;

import java.util.EnumMap;
import java.util.Map;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;

/** The demo's queues, each with how hard its users press on it. */
public enum DemoQueue {
    COMPUTE(48, 0.76, 1.0),
    LONG(96, 0.80, 1.05),
    SHARED(72, 0.92, 1.5),
    /** Tests and pipeline steps, which come however full it is. */
    SHORT(1, 4, 4),
    BIGMEM(72, 0.85, 1.6),
    GPU(48, 1.4, 1.9);

    private final String word = Words.id(name());
    private final int limitHours;
    private final double quietPressure;
    private final double busyPressure;

    DemoQueue(int limitHours, double quietPressure, double busyPressure) {
        this.limitHours = limitHours;
        this.quietPressure = quietPressure;
        this.busyPressure = busyPressure;
    }

    public String word() {
        return word;
    }

    public long limitSeconds() {
        return limitHours * 3600L;
    }

    /** The demand, as a share of its cores, at which users stop adding to it. Bustle is 0 at night, 1 at the peak. */
    public double tolerance(double bustle) {
        return quietPressure + (busyPressure - quietPressure) * bustle;
    }

    /** As the demo begins, without its nodes. */
    public Map<String, String> settings() {
        Map<QueueSetting, String> values = new EnumMap<>(Map.of(
                QueueSetting.STATE,
                "open",
                QueueSetting.LIMIT,
                Long.toString(limitSeconds()),
                QueueSetting.DEFAULT_LIMIT,
                "3600"));
        values.putAll(
                switch (this) {
                    case COMPUTE -> Map.of(QueueSetting.DEFAULT, "yes");
                    case LONG -> Map.of(QueueSetting.ACCOUNTS, "astronomy,chemistry,materials");
                    case SHORT -> Map.of(QueueSetting.DENIED_QOS, "long");
                    case BIGMEM -> Map.of(QueueSetting.GROUPS, "astro,bio,chem,econ,eng");
                    case GPU -> Map.of(QueueSetting.DENIED_ACCOUNTS, "economics");
                    case SHARED -> Map.<QueueSetting, String>of();
                });
        return Host.byId(new Settings<>(values));
    }
}
