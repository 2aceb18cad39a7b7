package org.batchdeck.resources.internal.license;

import java.util.Objects;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.jspecify.annotations.Nullable;

/** How much of a licence is in use. At any moment it is exactly one of these. */
public enum LicenseState implements Status {
    /** Nobody holds it, whatever is reserved. */
    IDLE(Tone.NEUTRAL),
    ACTIVE(Tone.ACTIVE),
    /** It is in use, and none is left for anyone else. */
    EXHAUSTED(Tone.WARNING);

    private final Tone tone;

    LicenseState(Tone tone) {
        this.tone = tone;
    }

    /** Null when its use is unknown. */
    static @Nullable LicenseState of(License license) {
        Long used = license.used();
        return used == null ? null : used == 0 ? IDLE : Objects.equals(license.available(), 0L) ? EXHAUSTED : ACTIVE;
    }

    /** The share of it that is in use; null when it is uncounted, unknown, or there is none. */
    static @Nullable Double useOf(License license) {
        Long total = license.total();
        Long used = license.used();
        return total == null || used == null || total == 0 ? null : (double) used / total;
    }

    @Override
    public Tone tone() {
        return tone;
    }
}
