/** Collects the past from the accounting files where they lie, and from the running jobs. */
@NullMarked
package org.batchdeck.connector.gridengine.internal.history;

import org.jspecify.annotations.NullMarked;
