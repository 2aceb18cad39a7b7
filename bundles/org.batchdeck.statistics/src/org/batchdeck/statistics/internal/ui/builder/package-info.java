/** The views of the chart builder and the matrix. */
@NullMarked
package org.batchdeck.statistics.internal.ui.builder;

import org.jspecify.annotations.NullMarked;
