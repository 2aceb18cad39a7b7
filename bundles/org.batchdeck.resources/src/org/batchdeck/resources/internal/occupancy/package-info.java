/** What holds the nodes over time: jobs and reservations, past and planned. */
@NullMarked
package org.batchdeck.resources.internal.occupancy;

import org.jspecify.annotations.NullMarked;
