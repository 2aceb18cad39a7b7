/** The scheduler's own load, now and over time. */
@NullMarked
package org.batchdeck.diagnostics.internal.health;

import org.jspecify.annotations.NullMarked;
