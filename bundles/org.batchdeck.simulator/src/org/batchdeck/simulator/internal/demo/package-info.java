/** The demo cluster's driver: where its time comes from, how it is kept, and how it is shown. */
@NullMarked
package org.batchdeck.simulator.internal.demo;

import org.jspecify.annotations.NullMarked;
