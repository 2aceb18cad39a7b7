/** The one chart. */
@NullMarked
package org.batchdeck.ui.chart;

import org.jspecify.annotations.NullMarked;
