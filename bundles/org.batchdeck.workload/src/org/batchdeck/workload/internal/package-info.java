/** The Workload area's datasets and Overview figures. */
@NullMarked
package org.batchdeck.workload.internal;

import org.jspecify.annotations.NullMarked;
