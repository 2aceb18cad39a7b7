/** The Scheduler view. */
@NullMarked
package org.batchdeck.resources.internal.control.ui;

import org.jspecify.annotations.NullMarked;
