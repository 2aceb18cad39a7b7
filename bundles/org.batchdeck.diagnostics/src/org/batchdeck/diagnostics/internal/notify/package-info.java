/** Sends serious alerts and their recoveries, and the agent's heartbeat. */
@NullMarked
package org.batchdeck.diagnostics.internal.notify;

import org.jspecify.annotations.NullMarked;
