/** A deterministic discrete-event batch scheduler, whose times are whole seconds. */
@NullMarked
package org.batchdeck.simulator;

import org.jspecify.annotations.NullMarked;
