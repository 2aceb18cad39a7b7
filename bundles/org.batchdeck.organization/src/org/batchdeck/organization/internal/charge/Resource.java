package org.batchdeck.organization.internal.charge;

import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.text.Words;

/** What has a price, each by the hour. */
public enum Resource {
    CORE_HOUR(Usage.Amount.CORES, Usage.Amount.USED_CORES),
    GPU_HOUR(Usage.Amount.GPUS, Usage.Amount.USED_GPUS),
    MEMORY_GIB_HOUR(Usage.Amount.MEMORY_GIB, Usage.Amount.USED_MEMORY_GIB),
    WALL_HOUR(Usage.Amount.WALL, Usage.Amount.WALL),
    PE_HOUR(Usage.Amount.PROCESSOR_EQUIVALENTS, Usage.Amount.USED_PROCESSOR_EQUIVALENTS),
    BILLING_HOUR(Usage.Amount.BILLING_UNITS, Usage.Amount.BILLING_UNITS);
    private final Usage.Amount allocated;
    private final Usage.Amount used;

    Resource(Usage.Amount allocated, Usage.Amount used) {
        this.allocated = allocated;
        this.used = used;
    }

    public String id() {
        return Words.id(name());
    }

    Usage.Amount amount(boolean asUsed) {
        return asUsed ? used : allocated;
    }
    /** The setting of a rate that holds its price. */
    RateSetting price() {
        return RateSetting.valueOf(name());
    }
}
