/** Live changes that the scheduler has lost, and restoring them. */
@NullMarked
package org.batchdeck.resources.internal.lost;

import org.jspecify.annotations.NullMarked;
