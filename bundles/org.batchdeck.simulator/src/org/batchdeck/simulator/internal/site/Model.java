package org.batchdeck.simulator.internal.site;

import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.text.Words;

/** What kind of machine a node is, as far as no setting says. */
public enum Model {
    STANDARD("Rocky Linux 9.4", 2, 2450, 16, 480),
    SCRATCH("Rocky Linux 9.4", 2, 2800, 32, 3840),
    SMALL("Rocky Linux 8.10", 1, 3000, 16, 1920),
    LARGE("Rocky Linux 8.10", 4, 2100, 64, 7680),
    A100("Ubuntu 22.04", 2, 2600, 8, 1920),
    H100("Ubuntu 22.04", 2, 3100, 8, 3840);

    private final NodeDetails.Hardware hardware;
    private final long swapBytes;
    private final long diskBytes;

    Model(String os, int sockets, double megahertz, long swapGib, long diskGib) {
        hardware = new NodeDetails.Hardware("x86_64", os, sockets, 1, megahertz);
        swapBytes = swapGib << 30;
        diskBytes = diskGib << 30;
    }

    public NodeDetails.Hardware hardware() {
        return hardware;
    }

    public long swapBytes() {
        return swapBytes;
    }

    public long diskBytes() {
        return diskBytes;
    }
    /** Its GPUs as a consumable. */
    public String gpu() {
        return this == A100 || this == H100 ? "gpu:" + Words.id(name()) : "gpu";
    }
}
