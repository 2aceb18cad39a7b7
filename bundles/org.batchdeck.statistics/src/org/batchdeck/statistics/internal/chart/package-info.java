/** What the chart builder and the matrix compute, with no display. */
@NullMarked
package org.batchdeck.statistics.internal.chart;

import org.jspecify.annotations.NullMarked;
