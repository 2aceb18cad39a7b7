/** Reservations for any scheduler: what Batchdeck keeps about them, their changes, datasets and commands. */
@NullMarked
package org.batchdeck.workload.internal.reservation;

import org.jspecify.annotations.NullMarked;
