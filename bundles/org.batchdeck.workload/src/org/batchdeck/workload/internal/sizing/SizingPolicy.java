package org.batchdeck.workload.internal.sizing;

import org.batchdeck.connector.setting.Settings;

/** @param pause in seconds, for each move */
record SizingPolicy(Band cpu, Band memory, boolean onSwap, long pause) {
    private static final long MIB = 1 << 20;

    static SizingPolicy of(Settings<SizingSetting> settings) {
        return new SizingPolicy(
                Band.of(settings, "cpu", 1, 1),
                Band.of(settings, "memory", 64 * MIB, MIB),
                settings.is(SizingSetting.MOVE_ON_SWAP),
                settings.number(SizingSetting.PAUSE).orElseThrow());
    }

    SizingPolicy with(Band otherCpu, Band otherMemory) {
        return new SizingPolicy(otherCpu, otherMemory, onSwap, pause);
    }

    boolean allows(Size size) {
        return cpu.allows(size.cores()) && (size.memoryBytes() == 0 || memory.allows(size.memoryBytes()));
    }
}
