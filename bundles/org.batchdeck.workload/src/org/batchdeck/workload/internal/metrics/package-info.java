/** Jobs' use over time. */
@NullMarked
package org.batchdeck.workload.internal.metrics;

import org.jspecify.annotations.NullMarked;
