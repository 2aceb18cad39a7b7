/** The views of samples, and of the work under way. */
@NullMarked
package org.batchdeck.statistics.internal.graph.ui;

import org.jspecify.annotations.NullMarked;
