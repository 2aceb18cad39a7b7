package org.batchdeck.workload.internal.submit;

import org.batchdeck.connector.text.Words;

/** Where an outline is kept. */
public enum Place {
    /** In this home, for all of its clusters. */
    LOCAL,
    /** In the login's home folder on the cluster. */
    PERSONAL,
    /** In a folder on the cluster that a team can write. */
    SHARED;

    public String id() {
        return Words.id(name());
    }
}
