/** A cluster's past: the questions that can be asked of it, and how it gets into the store. */
@NullMarked
package org.batchdeck.connector.history;

import org.jspecify.annotations.NullMarked;
