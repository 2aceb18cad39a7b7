/** The scheduler-neutral picture of a cluster. A null is a value that the scheduler did not give, never a zero. */
@NullMarked
package org.batchdeck.connector.model;

import org.jspecify.annotations.NullMarked;
