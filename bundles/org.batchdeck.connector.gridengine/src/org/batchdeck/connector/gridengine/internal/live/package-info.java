/** Reads jobs, nodes, queues and the rest from Grid Engine's commands. */
@NullMarked
package org.batchdeck.connector.gridengine.internal.live;

import org.jspecify.annotations.NullMarked;
