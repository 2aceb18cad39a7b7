/** The steps of a maintenance window on screen. */
@NullMarked
package org.batchdeck.resources.internal.maintenance.ui;

import org.jspecify.annotations.NullMarked;
