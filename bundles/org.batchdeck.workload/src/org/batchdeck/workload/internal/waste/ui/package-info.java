/** The Waste view. */
@NullMarked
package org.batchdeck.workload.internal.waste.ui;

import org.jspecify.annotations.NullMarked;
