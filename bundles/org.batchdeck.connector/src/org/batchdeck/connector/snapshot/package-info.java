/** A cluster's state saved to a file, and opened again offline. */
@NullMarked
package org.batchdeck.connector.snapshot;

import org.jspecify.annotations.NullMarked;
