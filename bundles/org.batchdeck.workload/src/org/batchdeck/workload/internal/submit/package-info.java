/** Submitting a job: what may be chosen for it, when it would start, and its outlines. */
@NullMarked
package org.batchdeck.workload.internal.submit;

import org.jspecify.annotations.NullMarked;
