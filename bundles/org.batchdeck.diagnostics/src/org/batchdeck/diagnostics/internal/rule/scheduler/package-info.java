/** The rules about the scheduler, and Batchdeck itself. */
@NullMarked
package org.batchdeck.diagnostics.internal.rule.scheduler;

import org.jspecify.annotations.NullMarked;
