/** Tells in plain words why a job waits, or why it failed. */
@NullMarked
package org.batchdeck.diagnostics.internal.explain;

import org.jspecify.annotations.NullMarked;
