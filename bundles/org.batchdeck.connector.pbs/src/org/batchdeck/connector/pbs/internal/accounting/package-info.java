/** Reads the accounting logs of PBS Pro, OpenPBS and Torque. */
@NullMarked
package org.batchdeck.connector.pbs.internal.accounting;

import org.jspecify.annotations.NullMarked;
