/** Pausing, resuming and otherwise controlling the scheduler itself. */
@NullMarked
package org.batchdeck.resources.internal.control;

import org.jspecify.annotations.NullMarked;
