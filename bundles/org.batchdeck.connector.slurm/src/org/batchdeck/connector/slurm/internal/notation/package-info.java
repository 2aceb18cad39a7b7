/** How Slurm spells counts, durations, memory, resources, states and hosts, in every command alike. */
@NullMarked
package org.batchdeck.connector.slurm.internal.notation;

import org.jspecify.annotations.NullMarked;
