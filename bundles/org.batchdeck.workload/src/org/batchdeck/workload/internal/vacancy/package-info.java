/** When and where resources will be free, and so when a job would start. */
@NullMarked
package org.batchdeck.workload.internal.vacancy;

import org.jspecify.annotations.NullMarked;
