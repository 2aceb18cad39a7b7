/** What a cluster charges for, and what it hands out unasked. */
@NullMarked
package org.batchdeck.workload.internal.site;

import org.jspecify.annotations.NullMarked;
