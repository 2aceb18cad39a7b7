/** A run of the simulator, opened as a cluster. */
@NullMarked
package org.batchdeck.policies.internal.watch;

import org.jspecify.annotations.NullMarked;
