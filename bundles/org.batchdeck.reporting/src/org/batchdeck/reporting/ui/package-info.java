/** Exporting reports from the workbench. */
@NullMarked
package org.batchdeck.reporting.ui;

import org.jspecify.annotations.NullMarked;
