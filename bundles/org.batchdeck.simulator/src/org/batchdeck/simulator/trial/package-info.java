/** Replays a recorded workload on a machine under a policy, and measures the result. */
@NullMarked
package org.batchdeck.simulator.trial;

import org.jspecify.annotations.NullMarked;
