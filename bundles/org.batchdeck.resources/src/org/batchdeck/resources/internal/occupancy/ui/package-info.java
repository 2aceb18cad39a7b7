/** The node timeline, the node calendar and the chart of core usage. */
@NullMarked
package org.batchdeck.resources.internal.occupancy.ui;

import org.jspecify.annotations.NullMarked;
