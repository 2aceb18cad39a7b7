/** Imports logs in the Standard Workload Format. */
@NullMarked
package org.batchdeck.simulator.internal.swf;

import org.jspecify.annotations.NullMarked;
