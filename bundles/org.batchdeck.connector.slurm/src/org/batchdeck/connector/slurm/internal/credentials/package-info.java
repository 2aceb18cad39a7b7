/** The users, accounts, associations and QoS of Slurm's accounting: read, edited and capped through sacctmgr. */
@NullMarked
package org.batchdeck.connector.slurm.internal.credentials;

import org.jspecify.annotations.NullMarked;
