/** What is measured of a cluster, its queues and its hosts at each collection. */
@NullMarked
package org.batchdeck.statistics.internal.sampling;

import org.jspecify.annotations.NullMarked;
