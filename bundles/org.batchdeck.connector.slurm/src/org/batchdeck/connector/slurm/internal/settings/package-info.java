/** The settings of Slurm's nodes, partitions and controller: reading them, changing them, and making that last. */
@NullMarked
package org.batchdeck.connector.slurm.internal.settings;

import org.jspecify.annotations.NullMarked;
