/** Reads the output of sacct --json. */
@NullMarked
package org.batchdeck.connector.slurm.internal.json;

import org.jspecify.annotations.NullMarked;
