package org.batchdeck.workbench.internal.ui;

import java.time.ZoneId;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.ui.Memory;

/** What the window opens with. It reaches the e4 context as a service. */
public record Opening(Cluster cluster, ZoneId zone, Memory memory, boolean firstStart) {}
