/** The tasks that bring history in: jobs, their backfill, and an observation each minute. */
@NullMarked
package org.batchdeck.connector.agent;

import org.jspecify.annotations.NullMarked;
