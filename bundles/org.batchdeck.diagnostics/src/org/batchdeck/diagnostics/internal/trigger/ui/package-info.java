/** The triggers' forms and pages. */
@NullMarked
package org.batchdeck.diagnostics.internal.trigger.ui;

import org.jspecify.annotations.NullMarked;
