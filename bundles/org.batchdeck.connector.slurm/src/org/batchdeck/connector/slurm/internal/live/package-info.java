/** Reads a running Slurm cluster through its commands. */
@NullMarked
package org.batchdeck.connector.slurm.internal.live;

import org.jspecify.annotations.NullMarked;
