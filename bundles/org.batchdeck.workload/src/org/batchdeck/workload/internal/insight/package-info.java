/** What one job's use says of its request, and what to ask for next time. */
@NullMarked
package org.batchdeck.workload.internal.insight;

import org.jspecify.annotations.NullMarked;
