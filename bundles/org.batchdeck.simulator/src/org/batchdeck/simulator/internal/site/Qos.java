package org.batchdeck.simulator.internal.site;

import org.batchdeck.connector.text.Words;

/** The qualities of service that the demo's own users ask for, as it begins: a longest wall time, and a head start in the queue. */
public enum Qos {
    NORMAL(72, 0),
    HIGH(12, 6),
    LOW(48, -3),
    LONG(96, 0),
    DEBUG(1, 12);

    private final String word = Words.id(name());
    private final int limitHours;
    private final int headStartHours;

    Qos(int limitHours, int headStartHours) {
        this.limitHours = limitHours;
        this.headStartHours = headStartHours;
    }

    public String word() {
        return word;
    }

    public long limitSeconds() {
        return limitHours * 3600L;
    }

    /** A point is a minute. */
    long priority() {
        return headStartHours * 60L;
    }
}
