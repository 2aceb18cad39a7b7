/** The views, forms and actions of reservations. */
@NullMarked
package org.batchdeck.workload.internal.reservation.ui;

import org.jspecify.annotations.NullMarked;
