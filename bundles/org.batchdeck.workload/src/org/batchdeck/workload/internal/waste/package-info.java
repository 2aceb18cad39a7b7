/** What the cluster's jobs held and did not use. */
@NullMarked
package org.batchdeck.workload.internal.waste;

import org.jspecify.annotations.NullMarked;
