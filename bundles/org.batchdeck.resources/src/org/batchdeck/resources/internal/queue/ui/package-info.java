/** The actions and editor pages of queues. */
@NullMarked
package org.batchdeck.resources.internal.queue.ui;

import org.jspecify.annotations.NullMarked;
