package org.batchdeck.connector.usage;

import org.batchdeck.connector.dataset.Unit;

/** Something that is sampled of a job. Its id names a column in the store and in {@code job metrics}, so it never changes. */
public enum JobGauge {
    /** Cores kept busy: CPU seconds for each second. */
    CPU("cpu-cores", "CPU (cores)", Unit.NUMBER, true),
    MEMORY("memory-bytes", "Memory", Unit.BYTES, false),
    SWAP("swap-bytes", "Swap", Unit.BYTES, false),
    READS("read-bytes-per-second", "Reads a second", Unit.BYTES, true),
    WRITES("write-bytes-per-second", "Writes a second", Unit.BYTES, true),
    /** From a source that does not tell reads from writes. */
    IO("io-bytes-per-second", "Reads and writes a second", Unit.BYTES, true),
    /** Received and sent together. */
    NETWORK("network-bytes-per-second", "Network a second", Unit.BYTES, true),
    /** The mean over the GPUs, from 0 to 1. */
    GPU_USE("gpu-use", "GPU use", Unit.RATIO, false),
    GPU_MEMORY("gpu-memory-bytes", "GPU memory", Unit.BYTES, false);

    private final String id;
    private final String label;
    private final Unit unit;
    private final boolean rate;

    JobGauge(String id, String label, Unit unit, boolean rate) {
        this.id = id;
        this.label = label;
        this.unit = unit;
        this.rate = rate;
    }

    public String id() {
        return id;
    }

    public String label() {
        return label;
    }

    public Unit unit() {
        return unit;
    }
    /** Whether it is an amount for each second, which a {@link Meter} gives as a running total. */
    public boolean isRate() {
        return rate;
    }
    /** Without the digits that no source knows. */
    public double rounded(double value) {
        return unit == Unit.BYTES ? Math.rint(value) : Math.rint(value * 1000) / 1000;
    }
}
