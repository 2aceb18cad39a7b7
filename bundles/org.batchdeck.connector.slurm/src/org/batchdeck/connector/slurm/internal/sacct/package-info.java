/** Reads saved sacct output as attempts. */
@NullMarked
package org.batchdeck.connector.slurm.internal.sacct;

import org.jspecify.annotations.NullMarked;
