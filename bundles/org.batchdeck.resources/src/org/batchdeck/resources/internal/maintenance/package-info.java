/** Maintenance windows, from their reservation to the return of their nodes, and the jobs that a failed node killed. */
@NullMarked
package org.batchdeck.resources.internal.maintenance;

import org.jspecify.annotations.NullMarked;
