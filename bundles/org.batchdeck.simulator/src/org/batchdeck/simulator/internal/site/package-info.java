/** What never changes in the demo: its hardware, queues, users and their programs. */
@NullMarked
package org.batchdeck.simulator.internal.site;

import org.jspecify.annotations.NullMarked;
