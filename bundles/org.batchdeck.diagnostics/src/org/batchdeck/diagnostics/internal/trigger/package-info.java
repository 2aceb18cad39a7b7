/** Triggers: what the agent does when something happens. */
@NullMarked
package org.batchdeck.diagnostics.internal.trigger;

import org.jspecify.annotations.NullMarked;
