/** Reads the jobs and samples of a ClusterCockpit job archive. */
@NullMarked
package org.batchdeck.connector.internal.cockpit;

import org.jspecify.annotations.NullMarked;
