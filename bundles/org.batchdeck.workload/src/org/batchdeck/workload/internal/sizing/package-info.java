/** Replays a job's use under a policy that resizes it. */
@NullMarked
package org.batchdeck.workload.internal.sizing;

import org.jspecify.annotations.NullMarked;
