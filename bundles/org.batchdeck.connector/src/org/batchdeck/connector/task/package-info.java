/** Periodic work on clusters, and the one runner that serves the agent, the workbench and cron. */
@NullMarked
package org.batchdeck.connector.task;

import org.jspecify.annotations.NullMarked;
