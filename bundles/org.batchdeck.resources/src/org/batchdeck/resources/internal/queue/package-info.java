/** Queues, which Slurm calls partitions: their figures, datasets and commands. */
@NullMarked
package org.batchdeck.resources.internal.queue;

import org.jspecify.annotations.NullMarked;
