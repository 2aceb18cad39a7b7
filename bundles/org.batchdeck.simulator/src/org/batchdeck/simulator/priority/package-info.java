/** The order of waiting jobs: Moab's priority, Slurm's multifactor priority, and the fair share of each. */
@NullMarked
package org.batchdeck.simulator.priority;

import org.jspecify.annotations.NullMarked;
